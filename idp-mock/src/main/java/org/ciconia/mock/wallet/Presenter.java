package org.ciconia.mock.wallet;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDHEncrypter;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.util.JSONObjectUtils;
import java.security.PrivateKey;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.mock.citizen.Citizen;

/** Writes the form that the wallet posts to a node. Each answer has a new PID, bound to a new key. */
record Presenter(PidIssuer issuer, Clock clock) {
    private static final Duration SKEW = Duration.ofMinutes(10);
    private static final Duration AGE = Duration.ofHours(1);

    /**
     * Empty if what the citizen has and shares is none of the sets of claims that the node takes.
     *
     * @param shared the optional claims that may go
     */
    Optional<Map<String, String>> present(
            PresentationRequest request, Citizen citizen, Collection<String> shared, WalletFault fault) {
        ECKey holder = newKey();
        PidIssuer.Pid pid = issuer.issue(citizen, holder, fault);
        List<ClaimPath> required = request.query().required();
        return request.query()
                .firstSetOf(claim ->
                        pid.disclosures().holds(claim) && (required.contains(claim) || shared.contains(claim.text())))
                .map(claims -> pid.jwt() + "~" + disclose(pid.disclosures(), claims, fault))
                .map(sdJwt -> sdJwt + keyBinding(sdJwt, holder, request, fault))
                .map(presentation -> Map.<String, Object>of(request.query().id(), List.of(presentation)))
                .map(token -> fault == WalletFault.UNENCRYPTED
                        ? Map.of("vp_token", JSONObjectUtils.toJSONString(token), "state", request.state())
                        : encrypted(Map.of("vp_token", token, "state", request.state()), request));
    }

    Map<String, String> decline(PresentationRequest request) {
        return encrypted(Map.of("error", "access_denied", "state", request.state()), request);
    }

    private static String disclose(Disclosures held, List<ClaimPath> asked, WalletFault fault) {
        List<ClaimPath> claims = switch (fault) {
            case EXTRA_CLAIMS -> List.of(ClaimPath.ROOT);
            case MISSING_ATTRIBUTE ->
                asked.stream()
                        .filter(claim -> !claim.text().equals("family_name"))
                        .toList();
            default -> asked;
        };
        List<String> sent = new ArrayList<>(held.revealing(claims));
        if (fault == WalletFault.UNREFERENCED_DISCLOSURE) {
            sent.add(Disclosures.encode("title", "Never issued"));
        }
        if (fault == WalletFault.REPEATED_DISCLOSURE) {
            sent.addAll(sent.stream().limit(1).toList());
        }
        sent.add("");
        return String.join("~", sent);
    }

    private String keyBinding(String sdJwt, ECKey holder, PresentationRequest request, WalletFault fault) {
        if (fault == WalletFault.NO_KEY_BINDING) {
            return "";
        }
        Instant signed = switch (fault) {
            case SKEWED_CLOCK -> clock.instant().plus(SKEW);
            case STALE -> clock.instant().minus(AGE);
            default -> clock.instant();
        };
        return Jws.sign(
                privateKeyOf(fault == WalletFault.WRONG_HOLDER_KEY ? newKey() : holder),
                "kb+jwt",
                Map.of(
                        "iat",
                        signed.getEpochSecond(),
                        "aud",
                        fault == WalletFault.WRONG_AUDIENCE
                                ? "x509_hash:" + Jws.digest("someone else")
                                : request.clientId(),
                        "nonce",
                        fault == WalletFault.WRONG_NONCE ? Crypto.randomToken() : request.nonce(),
                        "sd_hash",
                        Jws.digest(fault == WalletFault.WRONG_SD_HASH ? "another presentation" : sdJwt)));
    }

    private static Map<String, String> encrypted(Map<String, Object> response, PresentationRequest request) {
        try {
            ECKey key = ECKey.parse(request.key());
            JWEObject sealed = new JWEObject(
                    new JWEHeader.Builder(JWEAlgorithm.ECDH_ES, EncryptionMethod.parse(request.cipher()))
                            .keyID(key.getKeyID())
                            .build(),
                    new Payload(response));
            sealed.encrypt(new ECDHEncrypter(key));
            return Map.of("response", sealed.serialize());
        } catch (ParseException | JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ECKey newKey() {
        try {
            return new ECKeyGenerator(Curve.P_256).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    private static PrivateKey privateKeyOf(ECKey key) {
        try {
            return key.toPrivateKey();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }
}
