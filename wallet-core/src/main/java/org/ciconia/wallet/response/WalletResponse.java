package org.ciconia.wallet.response;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.crypto.ECDHDecrypter;
import com.nimbusds.jose.jwk.ECKey;
import java.text.ParseException;
import java.util.Map;
import java.util.regex.Pattern;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.request.WalletRequest;

/**
 * The form that a wallet posts. A field that it lacks is empty.
 *
 * @param response the JWE
 * @param error in place of the JWE, from a wallet that declines
 * @param state beside that error
 */
public record WalletResponse(String response, String error, String state) {
    private static final Pattern JWE = Pattern.compile("[\\w-]++(\\.[\\w-]*+){4}");

    /** Only an error may come unencrypted. */
    Parameters open(WalletRequest request, int mostBytes) {
        if (response.isEmpty() && !error.isEmpty()) {
            return new Parameters(new Json(
                    "the answer", state.isEmpty() ? Map.of("error", error) : Map.of("error", error, "state", state)));
        }
        if (response.length() > mostBytes) {
            throw new Refusal(
                    ErrorCode.MESSAGE_TOO_LARGE, "an answer of at most " + mostBytes + " bytes", response.length());
        }
        if (!JWE.matcher(response).matches()) {
            throw Json.invalid("a JWE in the field response", response.isEmpty() ? null : "other text");
        }
        ECKey key = request.decryptionKey();
        requireAsAgreed(Json.decode("the JWE's header", response.substring(0, response.indexOf('.'))), key);
        return new Parameters(Json.parse("the answer", decrypt(key)));
    }

    String sha256() {
        return Crypto.sha256Hex(response.isEmpty() ? error + " " + state : response);
    }

    @Override
    public String toString() {
        return "WalletResponse";
    }

    private static void requireAsAgreed(Json header, ECKey key) {
        String algorithm = header.text("alg").orElse("none");
        String cipher = header.text("enc").orElse("none");
        if (!WalletRequest.KEY_AGREEMENT.getName().equals(algorithm)
                || !WalletRequest.CIPHERS.contains(EncryptionMethod.parse(cipher))) {
            throw new Refusal(
                    ErrorCode.ALGORITHM_NOT_ALLOWED,
                    WalletRequest.KEY_AGREEMENT + " with one of " + WalletRequest.CIPHERS,
                    algorithm + " with " + cipher);
        }
        // Compression would get round the limit on size.
        if (header.has("zip")) {
            throw new Refusal(ErrorCode.ALGORITHM_NOT_ALLOWED, "a JWE that is not compressed", "zip");
        }
        if (header.text("kid").filter(id -> !id.equals(key.getKeyID())).isPresent()) {
            throw new Refusal(ErrorCode.DECRYPTION_FAILED, "a JWE for the key of our request", "another kid");
        }
    }

    private String decrypt(ECKey key) {
        try {
            JWEObject jwe = JWEObject.parse(response);
            jwe.decrypt(new ECDHDecrypter(key));
            return jwe.getPayload().toString();
        } catch (ParseException | JOSEException | RuntimeException e) {
            // Nimbus throws unchecked exceptions for some headers of the wrong shape.
            throw new Refusal(
                    ErrorCode.DECRYPTION_FAILED, "a JWE for the key of our request", "one that it does not open");
        }
    }
}
