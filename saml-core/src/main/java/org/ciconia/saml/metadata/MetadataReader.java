package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.Limits;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;

/** Reads the roles of one entity. The operator vouches for a document by registering it. */
public final class MetadataReader {
    private static final XmlGate GATE = new XmlGate(32 * 1024 * 1024, Limits.DEFAULT.xmlDepth());
    private static final int LEAST_RSA_BITS = 2048;

    private final Xml entity;

    public MetadataReader(byte[] document) {
        Crypto.start();
        entity = GATE.document(document);
        if (!entity.is(Ns.MD, "EntityDescriptor")) {
            throw new Refusal(Problem.METADATA_INVALID, "an EntityDescriptor", entity.name());
        }
    }

    public Optional<IdpRole> idp() {
        return entity.child(Ns.MD, "IDPSSODescriptor")
                .map(role -> new IdpRole(entityId(), certificates(role, "signing"), sso(role), isTest()));
    }

    public Optional<SpRole> sp() {
        return entity.child(Ns.MD, "SPSSODescriptor")
                .map(role -> new SpRole(
                        entityId(),
                        certificates(role, "signing"),
                        certificates(role, "encryption"),
                        consumers(role),
                        requested(role)));
    }

    private String entityId() {
        return entity.requireAttribute("entityID");
    }

    private boolean isTest() {
        return entity.child(Ns.MD, "Extensions").stream()
                .flatMap(extensions -> extensions.tree().stream())
                .anyMatch(e -> e.is(Ns.SAML, "AttributeValue") && e.text().equals(MetadataWriter.TEST_CATEGORY));
    }

    private static Map<Binding, String> sso(Xml role) {
        Map<Binding, String> urls = new EnumMap<>(Binding.class);
        for (Binding binding : Binding.values()) {
            endpoints(role, "SingleSignOnService", binding).findFirst().ifPresent(e -> urls.put(binding, location(e)));
        }
        return urls;
    }

    private static List<SpRole.Consumer> consumers(Xml role) {
        return endpoints(role, "AssertionConsumerService", Binding.POST)
                .sorted(Comparator.comparing(endpoint -> !endpoint.flag("isDefault")))
                .map(endpoint -> new SpRole.Consumer(endpoint.attribute("index").orElse(""), location(endpoint)))
                .toList();
    }

    private static List<SpRole.Requested> requested(Xml role) {
        return role.children(Ns.MD, "AttributeConsumingService").stream()
                .sorted(Comparator.comparing(service -> !service.flag("isDefault")))
                .limit(1)
                .flatMap(service -> service.children(Ns.MD, "RequestedAttribute").stream())
                .map(attribute ->
                        new SpRole.Requested(attribute.requireAttribute("Name"), attribute.flag("isRequired")))
                .toList();
    }

    private static Stream<Xml> endpoints(Xml role, String name, Binding binding) {
        return role.children(Ns.MD, name).stream()
                .filter(e -> e.requireAttribute("Binding").equals(binding.uri()));
    }

    /** The URL becomes a form's action, where any other scheme could run script. */
    private static String location(Xml endpoint) {
        String url = endpoint.requireAttribute("Location");
        if (!url.matches("https?://\\S+")) {
            throw new Refusal(Problem.METADATA_INVALID, "an http or https Location", url);
        }
        return url;
    }

    private static List<X509Certificate> certificates(Xml role, String use) {
        return role.children(Ns.MD, "KeyDescriptor").stream()
                .filter(key -> key.attribute("use").orElse(use).equals(use))
                // Any further certificates are the first one's issuers, whose keys must not sign messages.
                .flatMap(key -> key.tree().stream()
                        .filter(e -> e.is(Ns.DS, "X509Certificate"))
                        .limit(1))
                .map(MetadataReader::certificate)
                .filter(c -> !(c.getPublicKey() instanceof RSAPublicKey rsa)
                        || rsa.getModulus().bitLength() >= LEAST_RSA_BITS)
                .distinct()
                .toList();
    }

    private static X509Certificate certificate(Xml element) {
        try {
            return Certificates.decode(Base64.getMimeDecoder().decode(element.text()));
        } catch (IllegalArgumentException e) {
            throw new Refusal(Problem.METADATA_INVALID, "a certificate in X509Certificate", "something else");
        }
    }
}
