package org.ciconia.mock.oidc;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import java.time.Duration;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a code is worth, before it is written, when it can still be spoilt.
 *
 * @param key absent for an ID token with no signature
 */
public record Tokens(
        JWTClaimsSet idToken,
        Map<String, Object> userinfo,
        @Nullable SigningKey key) {

    public Tokens saying(String claim, Object value) {
        return new Tokens(new JWTClaimsSet.Builder(idToken).claim(claim, value).build(), userinfo, key);
    }

    public Tokens shiftedBy(Duration offset) {
        return saying("iat", Date.from(idToken.getIssueTime().toInstant().plus(offset)))
                .saying("exp", Date.from(idToken.getExpirationTime().toInstant().plus(offset)));
    }

    /** @param value absent to leave the claim out */
    public Tokens withUserinfo(String claim, @Nullable String value) {
        Map<String, Object> changed = new LinkedHashMap<>(userinfo);
        changed.compute(claim, (name, old) -> value);
        return new Tokens(idToken, changed, key);
    }

    public Tokens signedBy(@Nullable SigningKey other) {
        return new Tokens(idToken, userinfo, other);
    }

    String written() {
        return key == null ? new PlainJWT(idToken).serialize() : key.sign(idToken);
    }
}
