package org.ciconia.node.login;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a node keeps of a login between steps. It holds no readable attribute value, and is stored by the names of its parts.
 *
 * @param questions those that the citizen has been put. After Back, any of them may be answered anew.
 * @param replyTo belongs to the face that took the request
 * @param foreign whether a peer asked, so that the citizen's data will cross a border
 * @param original the request as it came, less the one hop that it has now made
 * @param unticked the optional attributes that the citizen withholds
 * @param responder the party that was asked
 * @param sealKey opens the values that the consent page sends back, so that consent covers the very values that were shown
 * @param values await that consent, sealed under the browser's cookie
 * @param attempts how many requests have gone to responders; absent until the first
 */
public record LoginState(
        List<Question> questions,
        JsonNode replyTo,
        boolean foreign,
        LoginRequest original,
        List<Attribute> unticked,
        @Nullable String responder,
        @Nullable String sealKey,
        @Nullable String values,
        @Nullable Integer attempts) {
    /** Each one costs storage and audit records, which a single login must not be able to fill. */
    private static final int MOST_ATTEMPTS = 10;

    /** A page before signing in. */
    public enum Question {
        COUNTRY,
        TYPES,
        IDP;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static LoginState of(Party requester, JsonNode replyTo, LoginRequest asked) {
        boolean foreign = requester.kind() == PartyKind.PEER;
        LoginRequest request =
                foreign ? asked : asked.withRequirements(requester.policy().permitted(asked.requirements()));
        return new LoginState(
                List.of(),
                replyTo,
                foreign,
                request.withDemands(request.demands().proxied()),
                List.of(),
                null,
                null,
                null,
                null);
    }

    public String requesterName() {
        return replyTo.required("party").asString();
    }

    boolean awaitsAnswer() {
        return responder != null && values == null;
    }

    String requireSealKey() {
        if (sealKey == null) {
            throw new Refusal(ErrorCode.FORM_INVALID, "a login that awaits consent to values", "one at another step");
        }
        return sealKey;
    }

    LoginState asking(Question question) {
        return new LoginState(
                Stream.concat(questions.stream(), Stream.of(question))
                        .distinct()
                        .toList(),
                replyTo,
                foreign,
                original,
                unticked,
                null,
                null,
                null,
                attempts);
    }

    /** @param ticked the keys of the optional attributes that may go */
    LoginState keeping(List<String> ticked) {
        return new LoginState(
                questions,
                replyTo,
                foreign,
                original,
                original.requirements().optional().stream()
                        .filter(attribute -> !ticked.contains(attribute.key()))
                        .toList(),
                responder,
                sealKey,
                values,
                attempts);
    }

    LoginState routedTo(Party party) {
        int made = Objects.requireNonNullElse(attempts, 0);
        if (made >= MOST_ATTEMPTS) {
            throw new Refusal(ErrorCode.LOGIN_FAILED, "at most " + MOST_ATTEMPTS + " attempts in one login", "more");
        }
        return new LoginState(questions, replyTo, foreign, original, unticked, party.name(), null, null, made + 1);
    }

    /** No login from before this moment will do. */
    LoginState freshSince(Instant moment) {
        LoginRequest fresh = original.withDemands(original.demands().withFreshSince(moment));
        return new LoginState(questions, replyTo, foreign, fresh, unticked, responder, sealKey, values, attempts);
    }

    LoginState holding(String sealed) {
        return new LoginState(
                questions, replyTo, foreign, original, unticked, responder, Crypto.randomToken(), sealed, attempts);
    }

    /** The request without the optional attributes that the citizen withholds. */
    public LoginRequest request() {
        return original.withRequirements(
                original.requirements().keepingOptional(attribute -> !unticked.contains(attribute)));
    }

    Assurance assurance() {
        return original.requirements().assurance();
    }

    public String responderName() {
        return Objects.requireNonNull(responder, "the login has not been routed");
    }
}
