package org.ciconia.oidc.login;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.time.Clock;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.fetch.Caller.Reply;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Skew;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.Checklist;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.IdentityValidator;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.oidc.claims.ClaimValues;
import org.ciconia.oidc.keys.PublishedKeys;
import org.ciconia.oidc.keys.Signatures;
import org.ciconia.oidc.login.ProviderCalls.Tokens;
import org.ciconia.oidc.party.OpenIdProvider;

/**
 * The one list of checks on a provider's answer, for a login and a test login. It calls the provider, so it must not run in a
 * transaction. No check writes anything.
 */
public record AnswerValidator(ProviderCalls calls, PublishedKeys keys, Clock clock, Limits limits) {

    /**
     * @param identity throws the refusal if the answer is a failure, or if it does not hold
     * @param idToken for a later logout; empty unless it is genuine and of this login
     */
    public record Answer(Inbound message, Supplier<Identity> identity, Optional<String> idToken) {}

    /** Notes how far the checks came. */
    static class Progress extends Checklist<Check> {
        private final Map<Check, Object> passed = new EnumMap<>(Check.class);

        @Override
        public <T> Optional<T> attempt(Check check, Supplier<T> test) {
            T result = test.get();
            passed.put(check, result);
            return Optional.of(result);
        }

        <T> Optional<T> resultOf(Check check, Class<T> type) {
            return Optional.ofNullable(passed.get(check)).map(type::cast);
        }

        boolean hasPassed(Check check) {
            return passed.containsKey(check);
        }
    }

    /** The caller has found the attempt by the answer's state, among this browser's own logins. */
    public Answer validate(Attempt attempt, Callback callback) {
        Progress checks = new Progress();
        Supplier<Identity> outcome;
        try {
            Identity identity = identityIn(attempt, callback, checks);
            outcome = () -> identity;
        } catch (Refusal refusal) {
            outcome = () -> {
                throw refusal;
            };
        }
        OpenIdProvider provider = attempt.provider();
        // Anyone can make up a callback, but only the provider can answer at its token endpoint.
        return new Answer(
                new Inbound(
                        "response",
                        provider,
                        checks.hasPassed(Check.TOKENS),
                        provider.issuer(),
                        attempt.state(),
                        callback.sha256(attempt.state()),
                        Map.of()),
                outcome,
                checks.resultOf(Check.TOKENS, Tokens.class)
                        .filter(tokens -> checks.hasPassed(Check.NONCE))
                        .map(Tokens::idToken));
    }

    /** The identifier in the result is the provider's own name for the citizen. */
    Identity identityIn(Attempt attempt, Callback callback, Checklist<Check> checks) {
        OpenIdProvider provider = attempt.provider();
        checks.require(Check.ANSWER_ISSUER, () -> callback.requireFrom(provider));
        checks.require(Check.STATUS, () -> callback.requireCodeFrom(provider));
        Tokens tokens = checks.attempt(Check.TOKENS, () -> calls.redeem(attempt, callback.code()))
                .orElseThrow(Checklist::stopped);
        IdToken token = idTokenIn(tokens, attempt, checks);
        Identity stated = checks.attempt(Check.AUTHENTICATION, () -> token.authenticationAt(provider))
                .orElseThrow(Checklist::stopped);
        checks.run(
                Check.SESSION,
                () -> token.requireFreshLogin(
                        skew(), attempt.request().demands().freshSince()));
        Identity accepted = checks.attempt(Check.LEVEL, () -> IdentityValidator.requireLevel(stated, attempt.asked()))
                .orElse(stated);
        ClaimValues claims = claimsOf(token, tokens, attempt, checks);
        Identity identity = accepted.with(checks.attempt(Check.ATTRIBUTES, () -> attributesIn(claims, attempt))
                .orElse(Map.of()));
        return checks.attempt(Check.SUBJECT, () -> withSubject(identity, token, claims, attempt))
                .orElse(identity);
    }

    private IdToken idTokenIn(Tokens tokens, Attempt attempt, Checklist<Check> checks) {
        OpenIdProvider provider = attempt.provider();
        SignedJWT signed = checks.attempt(Check.FORM, () -> Signatures.parse(tokens.idToken()))
                .orElseThrow(Checklist::stopped);
        checks.run(Check.SIGNATURE, () -> verified(signed, provider));
        IdToken token = IdToken.of(signed);
        checks.run(Check.ISSUER, () -> token.requireIssuer(provider.issuer()));
        checks.run(Check.AUDIENCE, () -> token.requireAudience(calls.clientId(provider)));
        checks.run(Check.TIME, () -> token.requireCurrent(skew(), limits.messageLifetime()));
        // A test login stops here too, since the token may be a real citizen's from another login.
        checks.require(Check.NONCE, () -> token.requireNonce(attempt.nonce()));
        return token;
    }

    /** Userinfo is asked even if the ID token has all that was asked for, because it alone may name a representative. */
    private ClaimValues claimsOf(IdToken token, Tokens tokens, Attempt attempt, Checklist<Check> checks) {
        ClaimValues claims = new ClaimValues(token.claims().toJSONObject());
        OpenIdProvider provider = attempt.provider();
        if (provider.metadata().getUserInfoEndpointURI() == null) {
            checks.skip(Check.USERINFO);
            return claims;
        }
        return checks.attempt(Check.USERINFO, () -> claims.over(userinfo(provider, tokens, token.subject())))
                .orElse(claims);
    }

    private Map<String, Object> userinfo(OpenIdProvider provider, Tokens tokens, String subject) {
        Reply reply = calls.userinfo(provider, tokens);
        Map<String, Object> claims = reply.type().equals("application/jwt")
                ? signedUserinfo(reply.body().strip(), provider)
                : ProviderCalls.objectIn(reply, "the userinfo endpoint");
        if (new ClaimValues(claims).identifier("sub").filter(subject::equals).isEmpty()) {
            throw new Refusal(
                    ErrorCode.USERINFO_WRONG,
                    "userinfo with the ID token's sub",
                    claims.containsKey("sub") ? "another" : null);
        }
        return claims;
    }

    private Map<String, Object> signedUserinfo(String text, OpenIdProvider provider) {
        SignedJWT token = Signatures.parse(text);
        verified(token, provider);
        IdToken signed = IdToken.of(token);
        signed.requireIssuer(provider.issuer());
        signed.requireAudience(calls.clientId(provider));
        return signed.claims().toJSONObject();
    }

    private JWTClaimsSet verified(SignedJWT token, OpenIdProvider provider) {
        return Signatures.verify(token, keys.at(provider.metadata().getJWKSetURI()));
    }

    private static Map<Attribute, List<String>> attributesIn(ClaimValues claims, Attempt attempt) {
        Map<Attribute, List<String>> values = attempt.provider().mapping().attributesIn(claims, attempt.asked());
        IdentityValidator.requireAttributes(values, ClaimMapping.askable(attempt.asked()));
        return values;
    }

    private static Identity withSubject(Identity identity, IdToken token, ClaimValues claims, Attempt attempt) {
        String sub = token.subject();
        if (!attempt.asked().all().contains(Attribute.IDENTIFIER)) {
            return identity;
        }
        String claim = attempt.provider().mapping().subject();
        String subject = claim == null
                ? sub
                : claims.identifier(claim)
                        .orElseThrow(() -> new Refusal(
                                ErrorCode.SUBJECT_UNUSABLE,
                                "one value of " + claim,
                                "none, an unverified one, or another type"));
        IdentityValidator.requireSubjectIsNotTheRepresentative(subject, identity);
        return identity.with(Attribute.IDENTIFIER, List.of(subject));
    }

    private Skew skew() {
        return new Skew(clock, limits.clockSkew());
    }
}
