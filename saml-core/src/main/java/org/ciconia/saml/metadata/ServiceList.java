package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** An eIDAS MetadataServiceList: where each country publishes its metadata, and the certificates to check it by. */
public record ServiceList(Instant issued, @Nullable Instant nextUpdate, List<Territory> territories) {
    public record Territory(String code, List<String> locations, List<X509Certificate> certificates) {}

    public static ServiceList signedBy(List<X509Certificate> signers, byte[] document) {
        Xml root = MetadataReader.GATE.document(document);
        XmlSignatures.verify(root, new Trust(signers, CipherSuite.ORDINARY.signatures()));
        return read(root);
    }

    public static ServiceList read(Xml root) {
        if (!root.is(Ns.SERVICE_LIST, "MetadataServiceList")) {
            throw new Refusal(ErrorCode.METADATA_INVALID, "a MetadataServiceList", root.name());
        }
        return new ServiceList(
                root.requireTime("IssueDate"),
                root.time("NextUpdate").orElse(null),
                root.children(Ns.SERVICE_LIST, "MetadataList").stream()
                        .map(ServiceList::territory)
                        .toList());
    }

    public List<X509Certificate> anchorsOf(Country country, Instant now) {
        if (nextUpdate != null && now.isAfter(nextUpdate)) {
            throw new Refusal(
                    ErrorCode.METADATA_EXPIRED,
                    "a current service list",
                    "one that was to be replaced at " + nextUpdate);
        }
        return territories.stream()
                .filter(territory -> Country.eidasCode(territory.code()).equals(country.code()))
                .flatMap(territory -> territory.certificates().stream())
                .toList();
    }

    private static Territory territory(Xml list) {
        return new Territory(
                list.requireAttribute("Territory"),
                list.children(Ns.SERVICE_LIST, "MetadataLocation").stream()
                        .map(location -> location.attribute("Location").orElse(""))
                        .toList(),
                list.inside(Ns.SERVICE_LIST, "MetadataLocation", Ns.DS, "KeyInfo").stream()
                        .flatMap(info -> XmlSignatures.certificatesInKeyInfo(info).stream())
                        .toList());
    }
}
