package org.ciconia.node.audit;

import static org.ciconia.identity.problem.ErrorCode.ATTRIBUTE_UNTRANSLATABLE;
import static org.ciconia.identity.problem.ErrorCode.BROWSER_WRONG;
import static org.ciconia.identity.problem.ErrorCode.BUSY;
import static org.ciconia.identity.problem.ErrorCode.COOKIE_MISSING;
import static org.ciconia.identity.problem.ErrorCode.COUNTRY_UNKNOWN;
import static org.ciconia.identity.problem.ErrorCode.FORM_INVALID;
import static org.ciconia.identity.problem.ErrorCode.IDP_UNAVAILABLE;
import static org.ciconia.identity.problem.ErrorCode.INTERNAL_ERROR;
import static org.ciconia.identity.problem.ErrorCode.LEVEL_UNAVAILABLE;
import static org.ciconia.identity.problem.ErrorCode.LOGIN_UNKNOWN;
import static org.ciconia.identity.problem.ErrorCode.LOGOUT_UNKNOWN;
import static org.ciconia.identity.problem.ErrorCode.MESSAGE_REPLAYED;
import static org.ciconia.identity.problem.ErrorCode.PAGE_NOT_FOUND;
import static org.ciconia.identity.problem.ErrorCode.REPRESENTATION_UNSUPPORTED;
import static org.ciconia.identity.problem.ErrorCode.SIGNED_OUT;
import static org.ciconia.identity.problem.ErrorCode.SUBJECT_WRONG;
import static org.ciconia.identity.problem.ErrorCode.UNAVAILABLE;

import java.util.EnumSet;
import java.util.Set;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.cases.Blame;
import org.jspecify.annotations.Nullable;

/**
 * Decides who caused a failure.
 *
 * @param party empty if the failure is about none
 */
record Attribution(Blame blame, String party) {
    /** No party did wrong: this node had a fault, or nobody who could serve the request. */
    private static final Set<ErrorCode> OURS = EnumSet.of(
            BUSY,
            UNAVAILABLE,
            INTERNAL_ERROR,
            COUNTRY_UNKNOWN,
            IDP_UNAVAILABLE,
            LEVEL_UNAVAILABLE,
            ATTRIBUTE_UNTRANSLATABLE,
            REPRESENTATION_UNSUPPORTED);

    /** This node saw them in a call of its own, whatever message the browser had brought. */
    private static final Set<ErrorCode> OF_OUR_CALLS =
            EnumSet.of(ErrorCode.PROVIDER_UNREACHABLE, ErrorCode.PROVIDER_ANSWER_INVALID, ErrorCode.CLIENT_REFUSED);

    /** The citizen's credential is no longer good or lacks a part, or their phone's clock is wrong. Its issuer did no wrong. */
    private static final Set<ErrorCode> HOLDERS = EnumSet.of(
            ErrorCode.ATTRIBUTE_MISSING,
            ErrorCode.SUBJECT_UNUSABLE,
            ErrorCode.PID_EXPIRED,
            ErrorCode.PID_REVOKED,
            ErrorCode.PID_SUSPENDED,
            ErrorCode.MESSAGE_EXPIRED,
            ErrorCode.MESSAGE_FROM_FUTURE);

    private static final Set<ErrorCode> BROWSERS = EnumSet.of(
            MESSAGE_REPLAYED,
            LOGIN_UNKNOWN,
            LOGOUT_UNKNOWN,
            SIGNED_OUT,
            COOKIE_MISSING,
            BROWSER_WRONG,
            FORM_INVALID,
            PAGE_NOT_FOUND);

    /**
     * For a failure that is sent on to the requester.
     *
     * @param received the message that ended the login; absent if the citizen's form did
     */
    static Attribution ofEnding(Refusal refusal, @Nullable Inbound received, String requester) {
        Refusal.Facts facts = refusal.facts();
        if (isCitizens(refusal, received)) {
            return new Attribution(Blame.CITIZEN, "");
        }
        if (!facts.reported() && OURS.contains(refusal.error())) {
            return new Attribution(Blame.NODE, "");
        }
        String sender = received == null ? requester : received.sender().name();
        String party = facts.party().isEmpty() ? sender : facts.party();

        if (party.equals(sender) && couldBeAnyones(received, refusal)) {
            return new Attribution(Blame.CLAIMED, party);
        }
        return new Attribution(facts.reported() ? Blame.REPORTED : Blame.PARTY, party);
    }

    /**
     * For a failure after which the citizen may try again.
     *
     * @param received absent if the citizen let the request run out
     */
    static Attribution ofAttempt(Refusal refusal, @Nullable Inbound received, String responder) {
        return received == null || HOLDERS.contains(refusal.error())
                ? new Attribution(Blame.CITIZEN, "")
                : ofEnding(refusal, received, responder);
    }

    private static boolean isCitizens(Refusal refusal, @Nullable Inbound received) {
        // A level that was not understood counts as minimal, and that is the party's fault or its mapping's.
        boolean weakIdentity =
                Level.heldIn(refusal).filter(held -> held.meets(Level.LOW)).isPresent();
        boolean outOfAttempts = received == null && refusal.error() == ErrorCode.LOGIN_FAILED;
        return weakIdentity
                || outOfAttempts
                || Blame.isCitizensChoice(refusal.error().code())
                || refusal.error() == SUBJECT_WRONG;
    }

    private static boolean couldBeAnyones(@Nullable Inbound received, Refusal refusal) {
        boolean seenByUs = !refusal.facts().reported() && OF_OUR_CALLS.contains(refusal.error());
        return received != null && !received.verified() && !seenByUs;
    }

    /** For a refusal that ends on a page. */
    static Attribution ofPage(Refusal refusal) {
        String party = refusal.facts().party().isEmpty()
                ? refusal.facts().sender()
                : refusal.facts().party();
        if (OURS.contains(refusal.error())) {
            return new Attribution(Blame.NODE, party);
        }
        if (BROWSERS.contains(refusal.error())) {
            return new Attribution(Blame.CITIZEN, party);
        }
        return new Attribution(party.isEmpty() ? Blame.UNKNOWN : Blame.CLAIMED, party);
    }
}
