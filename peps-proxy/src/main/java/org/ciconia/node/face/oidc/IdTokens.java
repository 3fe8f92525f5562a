package org.ciconia.node.face.oidc;

import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.openid.connect.sdk.claims.AccessTokenHash;
import java.time.Clock;
import java.util.Date;
import java.util.List;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.keys.Signatures;
import org.ciconia.oidc.keys.TokenKeys;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.RelyingParty;
import org.springframework.stereotype.Component;

/** Writes ID tokens, and knows one of ours when a client sends it back as a hint. */
@Component
record IdTokens(OidcEndpoints ours, TokenKeys keys, Clock clock) {

    static final int LONGEST = 16 * 1024;

    String write(RelyingParty client, Grants.Redeemed redeemed) {
        var algorithm = client.metadata().idTokenAlgorithm();
        JWTClaimsSet.Builder claims = new JWTClaimsSet.Builder();
        redeemed.grant().idToken().forEach(claims::claim);
        claims.issuer(ours.issuer())
                .audience(client.metadata().clientId())
                .issueTime(Date.from(clock.instant()))
                .expirationTime(Date.from(clock.instant().plus(Grants.TOKEN_LIFETIME)))
                .claim(
                        "at_hash",
                        AccessTokenHash.compute(new BearerAccessToken(redeemed.accessToken()), algorithm, null)
                                .getValue());
        return keys.sign(claims.build(), algorithm);
    }

    /** A hint may have expired: it only says whom the client means. */
    JWTClaimsSet hint(String token) {
        try {
            JWTClaimsSet claims = Signatures.verify(Signatures.parse(token), new ImmutableJWKSet<>(keys.published()));
            Refusal.unlessEqual(ErrorCode.ISSUER_UNKNOWN, ours.issuer(), claims.getIssuer());
            return claims;
        } catch (Refusal refusal) {
            throw new Refusal(
                    ErrorCode.REQUEST_INVALID,
                    "an ID token of ours as id_token_hint",
                    refusal.error().code());
        }
    }

    String subjectIn(String token, RelyingParty client) {
        JWTClaimsSet claims = hint(token);
        if (!claims.getAudience().equals(List.of(client.metadata().clientId()))) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "this client's own ID token as id_token_hint", "another's");
        }
        return claims.getSubject();
    }
}
