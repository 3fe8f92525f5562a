package org.ciconia.wallet.inspect;

import com.nimbusds.jose.util.Base64URL;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.wallet.credential.Chain;
import org.ciconia.wallet.credential.Jws;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Explains a signed request, and finds why a wallet that follows HAIP would refuse it. */
final class RequestReports {
    private static final String INVALID = "wallet-request-invalid";

    private final TrustedIssuers trusted;
    private final Instant now;
    private final List<Finding> findings = new ArrayList<>();

    RequestReports(TrustedIssuers trusted, Instant now) {
        this.trusted = trusted;
        this.now = now;
    }

    WalletReport of(Jws request) {
        JsonNode claims = JsonMapper.shared().valueToTree(request.claims().members());
        boolean intact = passes(() -> request.requireSignedBy(
                Chain.of(request).signer().getPublicKey(),
                "the first certificate in its x5c",
                ErrorCode.SIGNATURE_INVALID));
        Boolean anchored = trusted.issuers().isEmpty()
                ? null
                : passes(() -> Chain.of(request).issuerAmong(trusted.issuers(), now)) && intact;
        if (anchored == null) {
            findings.add(Finding.warning(
                    "access-certificate-unchecked", "No anchor was given, so anyone may have signed it."));
        }
        if (Signers.nameIn(request) != null) {
            checkSigner(Chain.of(request), claims.path("client_id").asString(""));
        }
        require(
                "oauth-authz-req+jwt".equals(request.header().members().get("typ")),
                "Its typ is not oauth-authz-req+jwt.");
        checkParameters(claims);
        passes(() -> request.claims()
                .time("exp")
                .filter(now::isAfter)
                .ifPresent(end -> findings.add(Finding.error("jwt-expired", "It expired at " + end + "."))));
        return new WalletReport.Request(
                "wallet-request",
                Signers.nameIn(request),
                intact,
                anchored,
                askedIn(claims),
                request.header().members(),
                request.claims().members(),
                findings.stream().distinct().toList());
    }

    private void checkSigner(Chain chain, String clientId) {
        X509Certificate signer = chain.signer();
        String hash = "x509_hash:" + Base64URL.encode(HexFormat.of().parseHex(Certificates.fingerprint(signer)));
        require(clientId.equals(hash), "Its client_id is not that of its certificate, " + hash + ".");
        require(
                chain.certificates().stream()
                        .noneMatch(one -> one.getSubjectX500Principal().equals(one.getIssuerX500Principal())),
                "Its x5c holds a self-signed certificate.");
        require(
                signer.getNotAfter().toInstant().isAfter(now),
                "Its certificate expired at " + signer.getNotAfter().toInstant() + ".");
    }

    private void checkParameters(JsonNode claims) {
        require(claims.path("response_type").asString("").equals("vp_token"), "Its response_type is not vp_token.");
        require(
                claims.path("response_mode").asString("").equals("direct_post.jwt"),
                "Its response_mode is not direct_post.jwt.");
        require(WebUrls.parse(claims.path("response_uri").asString("")).isPresent(), "It has no URL as response_uri.");
        require(!claims.has("redirect_uri"), "It has a redirect_uri, which direct_post.jwt forbids.");
        require(!claims.path("nonce").asString("").isEmpty(), "It has no nonce.");
        require(claims.at("/dcql_query/credentials/0").isObject(), "Its dcql_query asks for no credential.");
        require(
                claims.at("/client_metadata/jwks/keys/0").isObject(),
                "Its client_metadata has no key to encrypt the answer for.");
    }

    private static List<String> askedIn(JsonNode claims) {
        return claims.at("/dcql_query/credentials")
                .valueStream()
                .flatMap(credential -> credential.path("claims").valueStream())
                .map(claim -> claim.path("path")
                        .valueStream()
                        .map(step -> step.isString() ? step.asString() : step.toString())
                        .collect(Collectors.joining(".")))
                .distinct()
                .toList();
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            findings.add(Finding.error(INVALID, otherwise));
        }
    }

    private boolean passes(Runnable check) {
        try {
            check.run();
            return true;
        } catch (Refusal refusal) {
            findings.add(Finding.error(INVALID, refusal.sentence()));
            return false;
        }
    }
}
