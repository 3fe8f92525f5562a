package org.ciconia.mock.wallet;

import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.util.Base64URL;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.model.Country;
import org.ciconia.mock.citizen.Citizen;

/**
 * Issues person identification data (PID) as an SD-JWT VC.
 *
 * @param url the wallet's, under which the scheme and the status list are found
 * @param stranger has the same names as the issuer's own keys, and is in no scheme
 */
record PidIssuer(String url, Country country, IssuerKeys keys, IssuerKeys stranger, Clock clock) {
    static final String FORMAT = "dc+sd-jwt";
    static final String TYPE = "urn:eudi:pid:1";
    static final String AUTHORIZE = "/authorize";
    static final String STATUS = "/status";

    private static final Duration LIFETIME = Duration.ofDays(30);

    record Pid(String jwt, Disclosures disclosures) {}

    /** What a node registers. A node outside a demo refuses it, because of its mark as a test system. */
    Map<String, Object> scheme() {
        Map<String, Object> issuer = new LinkedHashMap<>();
        issuer.put("id", "test-pid-provider");
        issuer.put("identifier", PidClaims.IDENTIFIER);
        issuer.put("anchors", List.of(Certificates.pem(keys.anchor())));
        Map<String, Object> scheme = new LinkedHashMap<>();
        scheme.put("id", url);
        scheme.put("ciconia_test_idp", true);
        scheme.put("link", url + AUTHORIZE);
        scheme.put("vct", List.of(TYPE));
        scheme.put("issuers", List.of(issuer));
        return scheme;
    }

    String statusList() {
        return Jws.signAs(keys.signer(), StatusList.TYPE, new StatusList(url + STATUS).claims(clock.instant()));
    }

    Pid issue(Citizen citizen, ECKey holder, WalletFault fault) {
        Instant now = clock.instant();
        Instant issued = fault == WalletFault.EXPIRED ? now.minus(LIFETIME).minus(Duration.ofHours(1)) : now;
        Map<String, Object> concealed = PidClaims.of(citizen, LocalDate.ofInstant(now, ZoneOffset.UTC));
        concealed.put("issuing_authority", IssuerKeys.NAME);
        concealed.put("issuing_country", fault == WalletFault.OTHER_COUNTRY ? otherCountry() : country.isoCode());
        Disclosures disclosures = new Disclosures(concealed);
        Map<String, Object> claims = Map.of(
                "iss", url,
                "vct", fault == WalletFault.WRONG_TYPE ? "urn:example:library-card:1" : TYPE,
                "iat", issued.getEpochSecond(),
                "exp", issued.plus(LIFETIME).getEpochSecond(),
                "cnf", Map.of("jwk", holder.toPublicJWK().toJSONObject()),
                "status", status(fault),
                "_sd_alg", "sha-256",
                "_sd", disclosures.digests());
        return new Pid(sign(claims, fault), disclosures);
    }

    private String otherCountry() {
        return country.code().equals("FR") ? "IT" : "FR";
    }

    private Map<String, Object> status(WalletFault fault) {
        StatusList list = new StatusList(url + STATUS);
        return switch (fault) {
            case REVOKED -> list.reference(StatusList.REVOKED);
            case SUSPENDED -> list.reference(StatusList.SUSPENDED);
            case NO_STATUS_LIST -> new StatusList(url + STATUS + "-lost").reference(StatusList.VALID);
            default -> list.reference(StatusList.VALID);
        };
    }

    private String sign(Map<String, Object> claims, WalletFault fault) {
        Credential signer = switch (fault) {
            case WRONG_KEY ->
                new Credential(stranger.signer().key(), keys.signer().chain());
            case UNTRUSTED_ISSUER -> stranger.signer();
            default -> keys.signer();
        };
        String jwt = Jws.signAs(signer, FORMAT, claims);
        return fault == WalletFault.ALG_NONE ? unsigned(jwt) : jwt;
    }

    private static String unsigned(String jwt) {
        String[] parts = jwt.split("\\.", -1);
        String header = new Base64URL(parts[0]).decodeToString().replace("\"ES256\"", "\"none\"");
        return Base64URL.encode(header) + "." + parts[1] + ".";
    }
}
