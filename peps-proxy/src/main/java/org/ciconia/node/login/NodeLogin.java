package org.ciconia.node.login;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.exchange.VerifiedRequest;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.jspecify.annotations.Nullable;

/**
 * What a node keeps of a login between steps. It holds no attribute value.
 *
 * @param questions those that the citizen has been put. After Back, any of them may be answered anew.
 * @param foreign whether a peer asked, so that the citizen's data will cross a border
 * @param original the request as it came, less the one hop that it has now made
 * @param unticked the optional attributes that the citizen withholds
 * @param responder the party that was asked
 * @param sealKey opens the values that travel in the consent page, while that is awaited
 */
public record NodeLogin(
        List<Question> questions,
        ReplyTo replyTo,
        boolean foreign,
        LoginRequest original,
        List<Attribute> unticked,
        @Nullable String responder,
        @Nullable String sealKey) {

    /** A page before signing in. */
    public enum Question {
        COUNTRY,
        TYPES,
        IDP;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static NodeLogin of(VerifiedRequest verified) {
        LoginRequest request = verified.read();
        return new NodeLogin(
                List.of(),
                verified.replyTo(),
                verified.party().kind() == PartyKind.PEER,
                request.withDemands(request.demands().proxied()),
                List.of(),
                null,
                null);
    }

    NodeLogin asking(Question question) {
        return new NodeLogin(
                Stream.concat(questions.stream(), Stream.of(question))
                        .distinct()
                        .toList(),
                replyTo,
                foreign,
                original,
                unticked,
                null,
                null);
    }

    /** @param ticked the keys of the optional attributes that may go */
    NodeLogin keeping(List<String> ticked) {
        return new NodeLogin(
                questions,
                replyTo,
                foreign,
                original,
                original.need().optional().stream()
                        .filter(attribute -> !ticked.contains(attribute.key()))
                        .toList(),
                responder,
                sealKey);
    }

    NodeLogin routedTo(Party party) {
        return new NodeLogin(questions, replyTo, foreign, original, unticked, party.name(), null);
    }

    NodeLogin sealedUnder(String key) {
        return new NodeLogin(questions, replyTo, foreign, original, unticked, responder, key);
    }

    /** Without what the citizen withholds. */
    LoginRequest request() {
        return original.withNeed(original.need().keepingOptional(attribute -> !unticked.contains(attribute)));
    }

    Assurance assurance() {
        return original.need().assurance();
    }

    String responderName() {
        return Objects.requireNonNull(responder, "the login has not been routed");
    }
}
