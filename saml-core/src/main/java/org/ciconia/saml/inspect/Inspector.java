package org.ciconia.saml.inspect;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.List;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.Freshness.Times;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;

/**
 * Explains a SAML document. It contacts nobody, and what it reads is not for logging in with.
 *
 * @param keys to decrypt with
 * @param trusted signers or trust anchors; if empty, a signature is checked against the certificate that it brings
 */
public record Inspector(List<PrivateKey> keys, List<X509Certificate> trusted, Clock clock) {
    public Report inspect(byte[] input) {
        Crypto.start();
        Findings findings = new Findings();
        return findings.attempt(() -> explain(PastedInput.read(input), findings))
                .orElseGet(() -> new Report.Unreadable("unreadable", findings.all()));
    }

    private Report explain(SamlMessage inbound, Findings findings) {
        Xml root = inbound.xml();
        Signatures signatures = new Signatures(trusted, clock, findings);
        Times times = new Times(clock, Limits.DEFAULT);
        if (root.is(Ns.MD, "EntityDescriptor") || root.is(Ns.MD, "EntitiesDescriptor")) {
            return new MetadataReports(findings, signatures, times).metadata(root);
        }
        if (root.is(Ns.SERVICE_LIST, "MetadataServiceList")) {
            return new MetadataReports(findings, signatures, times).serviceList(root);
        }
        findings.check(() -> XmlGate.requireUnambiguous(root));
        if (root.is(Ns.SAML, "Assertion") || root.is(Ns.SAML, "EncryptedAssertion")) {
            return new AnswerReports(findings, signatures, times, keys).assertion(root);
        }
        if (!root.is(Ns.SAMLP, root.name())) {
            throw new Refusal(
                    ErrorCode.MESSAGE_UNEXPECTED,
                    "a SAML 2.0 message, assertion or metadata",
                    root.name() + " in the namespace " + root.dom().getNamespaceURI());
        }
        if (!root.name().matches("AuthnRequest|Response")) {
            findings.error(ErrorCode.MESSAGE_UNEXPECTED, "Ciconia takes no " + root.name() + ".");
        }
        return root.name().endsWith("Response")
                ? new AnswerReports(findings, signatures, times, keys).response(inbound)
                : new RequestReports(findings, signatures, times).request(inbound);
    }
}
