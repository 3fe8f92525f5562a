package org.ciconia.saml.inspect;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.CountryTrust;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** Says whether a signature verifies, and against what. */
record Signatures(List<X509Certificate> trusted, Clock clock, Findings findings) {
    private static final List<SignatureAlgorithm> ANY = List.of(SignatureAlgorithm.values());

    Report.@Nullable Signature on(Xml element, CipherSuite suite) {
        return on(SamlMessage.bare(element), suite);
    }

    /** Absent if there is none. */
    Report.@Nullable Signature on(SamlMessage inbound, CipherSuite suite) {
        Xml element = inbound.xml();
        Optional<String> algorithm = Optional.ofNullable(inbound.querySignature())
                .map(SamlMessage.QuerySignature::algorithm)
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
                                ErrorCode.ALGORITHM_NOT_ALLOWED.code(),
                                "The " + element.name() + " is signed with " + uri
                                        + (suite == CipherSuite.EIDAS
                                                ? ", which eIDAS 1.4 does not allow between nodes."
                                                : ", which is not accepted by default."));
                    }
                    return check(inbound, uri);
                })
                .orElse(null);
    }

    private Report.Signature check(SamlMessage inbound, String algorithm) {
        List<X509Certificate> brought = findings.attempt(() -> XmlSignatures.certificatesIn(inbound.xml()))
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
        if (signer.isPresent() && inbound.xml().is(Ns.MD, inbound.xml().name())) {
            boolean chained = findings.attempt(
                            () -> new CountryTrust(trusted, false).chainOf(inbound.xml(), clock.instant()))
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

    private void explainFailure(SamlMessage inbound, boolean intact, List<X509Certificate> tried) {
        String name = inbound.xml().name();
        try {
            inbound.verify(new Trust(tried, ANY));
        } catch (Refusal refusal) {
            if (refusal.error() != ErrorCode.SIGNATURE_INVALID) {
                findings.error(refusal);
            } else {
                findings.error(
                        ErrorCode.SIGNATURE_INVALID,
                        intact
                                ? "The " + name + " is intact, but signed with another key than you supplied."
                                : "The " + name
                                        + " was signed with another key, or changed after signing. Indenting it anew is such a change.");
            }
        }
    }

    private static Optional<X509Certificate> signerAmong(List<X509Certificate> candidates, SamlMessage inbound) {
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
