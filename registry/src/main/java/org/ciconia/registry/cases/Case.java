package org.ciconia.registry.cases;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Locale;
import java.util.ResourceBundle;
import org.ciconia.identity.problem.Fixes;

/**
 * One failure, as the help desk sees it. Nothing in it is about the citizen. What is not known is empty.
 *
 * @param party the one that the blame speaks of
 * @param requester the service or peer that asked for the login
 * @param responder the IdP or peer that was asked
 */
public record Case(
        String reference,
        Instant at,
        String code,
        Blame blame,
        String party,
        String requester,
        String responder,
        String expected,
        String got) {
    private static final ResourceBundle TEXTS =
            ResourceBundle.getBundle("org.ciconia.registry.cases.causes", Locale.ROOT);

    @JsonProperty
    public String cause() {
        return TEXTS.getString(TEXTS.containsKey(code) ? code : "other");
    }

    /** A reported failure was found by another server, so a fix that is meant for ours would mislead. */
    @JsonProperty
    public String fix() {
        String key = code + (blame == Blame.REPORTED ? ".reported" : ".fix");
        if (TEXTS.containsKey(key)) {
            return TEXTS.getString(key);
        }
        return blame == Blame.REPORTED ? TEXTS.getString("other.reported") : Fixes.of(code);
    }
}
