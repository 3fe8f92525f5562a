package org.ciconia.saml.inspect;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.crypto.Trust;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.CountryTrust;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** Says whether a signature verifies, and against what. */
record Signatures(List<X509Certificate> trusted, Clock clock, Findings findings) {
    private static final List<SignatureAlgorithm> ANY = List.of(SignatureAlgorithm.values());

    Report.@Nullable Signature on(Xml element, Suite suite) {
        return on(Inbound.bare(element), suite);
    }

    /** Absent if there is none. */
    Report.@Nullable Signature on(Inbound inbound, Suite suite) {
        Xml element = inbound.message();
        Optional<String> algorithm = Optional.ofNullable(inbound.querySignature())
                .map(Inbound.QuerySignature::algorithm)
                .or(() -> element.inside(Ns.DS, "Signature", Ns.DS, "SignedInfo").stream()
                        .flatMap(info -> info.children(Ns.DS, "SignatureMethod").stream())
                        .flatMap(method -> method.attribute("Algorithm").stream())
                        .findFirst());
        return algorithm
                .map(uri -> {
                    if (SignatureAlgorithm.ofUri(uri)
                            .filter(suite.signatures()::contains)
                            .isEmpty()) {
                        findings.warning(
                                Problem.ALGORITHM_NOT_ALLOWED.code(),
                                "The " + element.name() + " is signed with " + uri
                                        + (suite == Suite.EIDAS
                                                ? ", which eIDAS 1.4 does not allow between nodes."
                                                : ", which is not accepted by default."));
                    }
                    return check(inbound, uri);
                })
                .orElse(null);
    }

    private Report.Signature check(Inbound inbound, String algorithm) {
        List<X509Certificate> brought = findings.attempt(() -> XmlSignatures.certificatesIn(inbound.message()))
                .orElse(List.of());
        Optional<X509Certificate> byTrusted = signerAmong(trusted, inbound);
        if (byTrusted.isPresent()) {
            return new Report.Signature(
                    algorithm, true, true, "a certificate that you supplied", Report.Certificate.of(byTrusted.get()));
        }
        Optional<X509Certificate> signer = signerAmong(brought, inbound);
        Report.Certificate shown = signer.or(() -> Certificates.leafOf(brought))
                .map(Report.Certificate::of)
                .orElse(null);
        if (signer.isPresent() && trusted.isEmpty()) {
            return new Report.Signature(
                    algorithm,
                    true,
                    false,
                    "the certificate inside it, which shows that it is intact but not who made it",
                    shown);
        }
        if (signer.isPresent() && inbound.message().is(Ns.MD, inbound.message().name())) {
            boolean chained = findings.attempt(
                            () -> new CountryTrust(trusted, false).chainOf(inbound.message(), clock.instant()))
                    .isPresent();
            return new Report.Signature(
                    algorithm,
                    chained,
                    chained,
                    "a chain to an anchor that you supplied, with no check of revocation",
                    shown);
        }
        if (trusted.isEmpty() && brought.isEmpty()) {
            findings.warning(
                    "signature-unchecked", "The signature brings no certificate. Supply the signer's to check it.");
            return new Report.Signature(algorithm, false, false, "nothing", null);
        }
        explainFailure(inbound, signer.isPresent(), trusted.isEmpty() ? brought : trusted);
        return new Report.Signature(
                algorithm,
                false,
                false,
                trusted.isEmpty() ? "the certificate inside it" : "the certificates that you supplied",
                shown);
    }

    private void explainFailure(Inbound inbound, boolean intact, List<X509Certificate> tried) {
        String name = inbound.message().name();
        try {
            inbound.verify(new Trust(tried, ANY));
        } catch (Refusal refusal) {
            if (refusal.problem() != Problem.SIGNATURE_INVALID) {
                findings.error(refusal);
            } else {
                findings.error(
                        Problem.SIGNATURE_INVALID,
                        intact
                                ? "The " + name + " is intact, but signed with another key than you supplied."
                                : "The " + name
                                        + " was signed with another key, or changed after signing. Indenting it anew is such a change.");
            }
        }
    }

    private static Optional<X509Certificate> signerAmong(List<X509Certificate> candidates, Inbound inbound) {
        return candidates.stream()
                .filter(candidate -> {
                    try {
                        inbound.verify(new Trust(List.of(candidate), ANY));
                        return true;
                    } catch (Refusal refusal) {
                        return false;
                    }
                })
                .findFirst();
    }
}
