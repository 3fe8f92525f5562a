package org.ciconia.node.face.oidc;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Demands;
import org.ciconia.identity.model.LoginRequest.NamedSubject;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.party.RelyingParty;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The checks on an authorization request, in their order. They are the same whether the browser brings it or the client pushes it. */
@Component
record AuthorizationValidator(IdTokens idTokens, Vocabulary vocabulary, Clock clock) {

    static final List<String> RESPONSE_MODES = List.of("query", "form_post");
    static final List<String> PROMPTS = List.of("none", "login", "consent", "select_account");

    /** Some clients put a whole JWT into the state. */
    private static final int LONGEST_STATE = 2048;

    record Authorization(ReplyTo replyTo, LoginRequest request) {}

    /** Until this has passed, a refusal is never sent anywhere. */
    ReplyTo addressOf(RelyingParty client, Parameters request) {
        String redirectUri = request.find("redirect_uri").orElse(null);
        if (redirectUri == null || !client.metadata().redirectUris().contains(redirectUri)) {
            throw new Refusal(ErrorCode.CONSUMER_URL_UNKNOWN, "exactly one of the client's redirect_uris", redirectUri);
        }
        List<String> states = request.all().getOrDefault("state", List.of());
        // A state that cannot be returned is refused by the later checks, in an answer without one.
        boolean returnable =
                states.size() == 1 && request.has("state") && states.get(0).length() <= LONGEST_STATE;
        return new ReplyTo(
                client.name(),
                redirectUri,
                returnable ? states.get(0) : null,
                List.of("form_post").equals(request.all().get("response_mode")),
                null);
    }

    Authorization validate(RelyingParty client, Parameters request, boolean pushed) {
        ReplyTo address = addressOf(client, request);
        request.find("state", LONGEST_STATE);
        refuseRequestObject(request);
        requireCodeFlow(request);
        requirePushIfRegistered(client, pushed);
        List<String> scopes = requireOpenId(request);
        String challenge = requirePkce(request);
        List<String> prompt = requireKnownPrompt(request);
        ClaimsRequest claims = ClaimsRequest.in(request);
        Wishes wishes = new Wishes(client, scopes, claims, request.words("acr_values"), vocabulary);
        Demands demands =
                new Demands(freshSince(client, request, prompt), null, List.of(), subjectOf(client, request, claims));
        LoginRequest asked = new LoginRequest(
                client.asService(),
                wishes.requirements(),
                request.find("country").map(Country::of).orElse(null),
                demands);
        ReplyTo.Terms terms = new ReplyTo.Terms(
                challenge,
                request.find("nonce", LONGEST_STATE).orElse(null),
                wishes.grantedScope(),
                wishes.claimsFor(claims.idToken()),
                wishes.claimsFor(claims.userinfo()),
                prompt.contains("consent"));
        return new Authorization(address.on(terms), asked);
    }

    /** A node keeps no session, so it can sign nobody in without a page. */
    static void refusePassive(Parameters request) {
        if (request.words("prompt").contains("none")) {
            throw new Refusal(ErrorCode.PASSIVE_UNSUPPORTED, "a login that may show pages", "prompt=none");
        }
    }

    private static void refuseRequestObject(Parameters request) {
        if (request.has("request")) {
            throw new Refusal(ErrorCode.REQUEST_OBJECT_UNSUPPORTED, "plain or pushed parameters", "a request object");
        }
        if (request.has("request_uri")) {
            throw new Refusal(
                    ErrorCode.REQUEST_URI_UNKNOWN,
                    "a request_uri from our own endpoint for pushed requests",
                    "another");
        }
    }

    private static void requireCodeFlow(Parameters request) {
        Refusal.unlessEqual(ErrorCode.RESPONSE_TYPE_UNSUPPORTED, "code", request.require("response_type"));
        String mode = request.find("response_mode").orElse("query");
        if (!RESPONSE_MODES.contains(mode)) {
            throw new Refusal(ErrorCode.REQUEST_UNSUPPORTED, "a response_mode among " + RESPONSE_MODES, mode);
        }
    }

    private static void requirePushIfRegistered(RelyingParty client, boolean pushed) {
        if (client.metadata().pushesRequests() && !pushed) {
            throw new Refusal(
                    ErrorCode.REQUEST_INVALID, "a pushed request, as this client has registered", "one in the URL");
        }
    }

    private static List<String> requireOpenId(Parameters request) {
        List<String> scopes = request.words("scope");
        if (!scopes.contains("openid")) {
            throw new Refusal(ErrorCode.SCOPE_INVALID, "a scope that includes openid", scopes);
        }
        return scopes;
    }

    private static String requirePkce(Parameters request) {
        String challenge = request.find("code_challenge").orElse("");
        String method = request.find("code_challenge_method").orElse("plain");
        if (challenge.isEmpty() || !method.equals("S256")) {
            throw new Refusal(
                    ErrorCode.PKCE_MISSING,
                    "PKCE: a code_challenge with code_challenge_method S256",
                    challenge.isEmpty() ? null : method);
        }
        if (!challenge.matches("[\\w-]{43}")) {
            throw new Refusal(ErrorCode.PKCE_MISSING, "a code_challenge of 43 base64url characters", "another");
        }
        return challenge;
    }

    private static List<String> requireKnownPrompt(Parameters request) {
        List<String> prompt = request.words("prompt");
        if (!PROMPTS.containsAll(prompt) || (prompt.contains("none") && prompt.size() > 1)) {
            throw new Refusal(
                    ErrorCode.REQUEST_INVALID,
                    "as prompt none alone, or any of login, consent and select_account",
                    prompt);
        }
        return prompt;
    }

    /** A max_age has the IdP asked for a new login too, because SAML has no way to say "recent enough". */
    private @Nullable Instant freshSince(RelyingParty client, Parameters request, List<String> prompt) {
        Optional<String> maxAge = request.find("max_age");
        if (!maxAge.orElse("0").matches("\\d{1,10}")) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "a number of seconds as max_age", maxAge.orElse(""));
        }
        if (prompt.contains("login") || prompt.contains("select_account")) {
            return clock.instant();
        }
        return maxAge.or(() ->
                        Optional.ofNullable(client.metadata().defaultMaxAge()).map(String::valueOf))
                .map(seconds -> clock.instant().minusSeconds(Long.parseLong(seconds)))
                .orElse(null);
    }

    /** A hint or a requested sub means that nobody else will do. */
    private @Nullable NamedSubject subjectOf(RelyingParty client, Parameters request, ClaimsRequest claims) {
        List<String> named = java.util.stream.Stream.concat(
                        request
                                .find("id_token_hint", IdTokens.LONGEST)
                                .map(hint -> idTokens.subjectIn(hint, client))
                                .stream(),
                        claims.withValues("sub").stream().flatMap(entry -> entry.values().stream()))
                .distinct()
                .toList();
        if (named.size() > 1) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "one person in id_token_hint and the claim sub", named.size());
        }
        return named.isEmpty() ? null : NamedSubject.of(Crypto.randomToken(), named.get(0));
    }
}
