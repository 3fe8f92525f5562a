package org.ciconia.registry.cases;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.ciconia.identity.problem.ErrorCode;

/** Who caused a failure. The names are stored. */
public enum Blame {
    /** The citizen chose not to go on or has too weak an identity, or their browser lost or repeated a step. */
    CITIZEN,
    /** This node found the fault in the party's genuine message, or in its metadata. */
    PARTY,
    /** The party found the fault, and said so in its answer. */
    REPORTED,
    /** A message in the party's name was refused. Anyone can send one, or a copy of a genuine one. */
    CLAIMED,
    /** This node had a fault, or no party that could serve the request. */
    NODE,
    UNKNOWN;

    private static final Set<ErrorCode> CHOICES =
            EnumSet.of(ErrorCode.LOGIN_CANCELLED, ErrorCode.TYPE_CONSENT_REFUSED, ErrorCode.VALUE_CONSENT_REFUSED);

    public static boolean isCitizensChoice(String code) {
        return ErrorCode.ofCode(code).filter(CHOICES::contains).isPresent();
    }

    public boolean countsAgainstParty() {
        return this == PARTY || this == REPORTED;
    }

    @JsonValue
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
