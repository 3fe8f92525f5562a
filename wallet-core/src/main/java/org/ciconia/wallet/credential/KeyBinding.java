package org.ciconia.wallet.credential;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.nimbusds.jose.util.Base64URL;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import org.ciconia.identity.message.Skew;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** The checks on the holder's proof that they present this PID, to us, for this request (RFC 9901, 7.3). */
public record KeyBinding(Jws token) {

    public void requireSignedByHolderOf(Pid pid) {
        token.requireType("kb+jwt", ErrorCode.KEY_BINDING_INVALID);
        token.requireSignedBy(pid.holderKey(), "the key in the PID's cnf", ErrorCode.KEY_BINDING_INVALID);
    }

    public void requireNonce(String nonce) {
        Object found = token.claims().members().get("nonce");
        if (!nonce.equals(found)) {
            throw new Refusal(ErrorCode.NONCE_WRONG, "the nonce of our request", found == null ? null : "another");
        }
    }

    public void requireAudience(String clientId) {
        Object found = token.claims().members().get("aud");
        if (!clientId.equals(found)) {
            throw new Refusal(ErrorCode.AUDIENCE_WRONG, clientId, found);
        }
    }

    public void requireRecent(Skew skew, Duration lifetime) {
        Json claims = token.claims();
        Instant issued = claims.time("iat").orElseThrow(() -> claims.lacks("iat"));
        skew.requireBegun("the key binding's iat", issued);
        skew.requireNotEnded("the lifetime from the key binding's iat", issued.plus(lifetime));
        claims.time("nbf").ifPresent(start -> skew.requireBegun("the key binding's nbf", start));
        claims.time("exp").ifPresent(end -> skew.requireNotEnded("the key binding's exp", end));
    }

    /** So nobody on the way can add a disclosure, or take one out. */
    public void requireCovers(Presentation presentation) {
        Object found = token.claims().members().get("sd_hash");
        if (!digest(presentation.pid().hashAlgorithm(), presentation.bound()).equals(found)) {
            throw new Refusal(
                    ErrorCode.SD_HASH_WRONG,
                    "an sd_hash over the PID and the disclosures that came",
                    found == null ? null : "another");
        }
    }

    private static String digest(String algorithm, String text) {
        try {
            return Base64URL.encode(MessageDigest.getInstance(algorithm).digest(text.getBytes(US_ASCII)))
                    .toString();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
