package org.ciconia.saml.publish;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.Entity.Capabilities;
import org.ciconia.saml.profile.Mapping;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/**
 * Writes a server's own signed metadata, one document for each role. Partners save a copy and forget it, so it does not
 * end while its keys are good. Those who fetch it learn of new keys by its {@code cacheDuration}.
 *
 * @param dated whether a node's documents have the {@code validUntil} that eIDAS requires
 * @param logout whether they have the logout services that eIDAS leaves out
 */
public record MetadataWriter(Endpoints endpoints, Keys keys, Clock clock, boolean dated, boolean logout) {
    private static final Duration LEAST_VALIDITY = Duration.ofDays(30);
    private static final Duration CACHE_DURATION = Duration.ofHours(1);

    public MetadataWriter(Endpoints endpoints, Keys keys, Clock clock) {
        this(endpoints, keys, clock, true, false);
    }

    /** For a partner that is no eIDAS node. */
    public MetadataWriter undated() {
        return new MetadataWriter(endpoints, keys, clock, false, logout);
    }

    /** For a plain SAML service or a national IdP. */
    public MetadataWriter withLogout() {
        return new MetadataWriter(endpoints, keys, clock, dated, true);
    }

    public byte[] nodeAsIdp(NodeFacts node) {
        Xml entity = nodeEntity(endpoints.idpEntityId());
        node.addEntityExtensions(entity, true);
        Xml role = addIdpRole(entity, node::addRoleExtensions);
        node.vocabulary()
                .all()
                .flatMap(attribute -> attribute.eidasUri().stream())
                .forEach(name -> addAttribute(role, name, List.of()));
        node.addOperator(entity);
        return signed(entity);
    }

    public byte[] nodeAsSp(NodeFacts node) {
        return nodeAsSp(node, new PlainProfile());
    }

    /** For one IdP, which may go by an index into our metadata for the attributes to release. */
    public byte[] nodeAsSp(NodeFacts node, PlainProfile idp) {
        Xml entity = nodeEntity(endpoints.spEntityId());
        node.addEntityExtensions(entity, false);
        Xml role = addSpRole(entity, node::addRoleExtensions);
        Optional.ofNullable(idp.shape().attributeIndex()).ifPresent(index -> addRequested(role, index, idp.mapping()));
        node.addOperator(entity);
        return signed(entity);
    }

    /** This metadata says that it is a test IdP's, so that a real node does not trust it by accident. */
    public byte[] testIdp() {
        Xml entity = entity(endpoints.idpEntityId());
        addAttribute(addSoftware(entity, "idp-mock"), Entity.CATEGORY, List.of(Entity.TEST_IDP));
        addIdpRole(entity, role -> {});
        return signed(entity);
    }

    public byte[] sp() {
        Xml entity = entity(endpoints.spEntityId());
        addSoftware(entity, "sp-portal");
        addSpRole(entity, role -> {});
        return signed(entity);
    }

    /** Tells a node that it may sign on a curve. Returns the entity's attributes. */
    private static Xml addSoftware(Xml entity, String program) {
        Xml extensions = entity.add(Ns.MD, "Extensions").declare(Ns.ALG);
        Xml attributes = extensions.add(Ns.MDATTR, "EntityAttributes");
        addAttribute(attributes, Entity.APPLICATION, List.of(Capabilities.ofOurs(program)));
        addSigningMethods(extensions, SignatureAlgorithm.ORDINARY);
        return attributes;
    }

    static void addSigningMethods(Xml extensions, Collection<SignatureAlgorithm> algorithms) {
        algorithms.forEach(algorithm -> extensions.add(Ns.ALG, "SigningMethod").set("Algorithm", algorithm.uri()));
    }

    static void addAttribute(Xml parent, String name, List<String> values) {
        Xml attribute = parent.add(Ns.SAML, "Attribute").set("Name", name).set("NameFormat", Profile.URI_NAME_FORMAT);
        values.forEach(value -> attribute.add(Ns.SAML, "AttributeValue", value));
    }

    private static void addRequested(Xml role, int index, Mapping mapping) {
        Xml service = role.add(Ns.MD, "AttributeConsumingService").set("index", String.valueOf(index));
        service.add(Ns.MD, "ServiceName", "Cross-border sign-in")
                .dom()
                .setAttributeNS(XMLConstants.XML_NS_URI, "xml:lang", "en");
        Stream<String> names = mapping.rules().isEmpty()
                ? mapping.vocabulary().requestable().flatMap(attribute -> attribute.eidasUri().stream())
                : mapping.rules().stream().map(AttributeRule::name);
        Stream.concat(mapping.subjectAttribute().stream(), names)
                .distinct()
                .forEach(name -> service.add(Ns.MD, "RequestedAttribute").set("Name", name));
    }

    private Xml addSpRole(Xml entity, Consumer<Xml> extend) {
        Xml role = role(entity, "SPSSODescriptor").set("AuthnRequestsSigned", "true");
        extend.accept(role);
        for (Credential key : keys.current().publishedEncryption()) {
            Xml descriptor = addKey(role, "encryption", key);
            EncryptionKey.offering(key.certificate()).addMethodsTo(descriptor);
        }
        keys.current().publishedSigning().forEach(key -> addKey(role, "signing", key));
        addLogout(role, endpoints.spLogout());
        role.add(Ns.MD, "NameIDFormat", NameIds.PERSISTENT);
        role.add(Ns.MD, "AssertionConsumerService")
                .set("Binding", Binding.POST.uri())
                .set("Location", endpoints.consumer())
                .set("index", "0")
                .set("isDefault", "true");
        return role;
    }

    private Xml addIdpRole(Xml entity, Consumer<Xml> extend) {
        Xml role = role(entity, "IDPSSODescriptor").set("WantAuthnRequestsSigned", "true");
        extend.accept(role);
        keys.current().publishedSigning().forEach(key -> addKey(role, "signing", key));
        addLogout(role, endpoints.idpLogout());
        NameIds.FORMATS.forEach(format -> role.add(Ns.MD, "NameIDFormat", format));
        for (Binding binding : Binding.values()) {
            role.add(Ns.MD, "SingleSignOnService").set("Binding", binding.uri()).set("Location", endpoints.sso());
        }
        return role;
    }

    private void addLogout(Xml role, String url) {
        if (logout) {
            for (Binding binding : List.of(Binding.REDIRECT, Binding.POST)) {
                role.add(Ns.MD, "SingleLogoutService")
                        .set("Binding", binding.uri())
                        .set("Location", url);
            }
        }
    }

    private Xml entity(String entityId) {
        return Xml.root(Ns.MD, "EntityDescriptor")
                .declare(Ns.DS)
                .set("ID", Crypto.randomXmlId())
                .set("entityID", entityId)
                .set("cacheDuration", CACHE_DURATION.toString());
    }

    private Xml nodeEntity(String entityId) {
        return dated ? entity(entityId).set("validUntil", validUntil()) : entity(entityId);
    }

    /** When the last signing certificate ends. A node that has let them lapse still publishes a current document. */
    private Instant validUntil() {
        return keys.current().signing().stream()
                .map(key -> key.certificate().getNotAfter().toInstant())
                .reduce(clock.instant().plus(LEAST_VALIDITY), BinaryOperator.maxBy(Comparator.naturalOrder()));
    }

    private static Xml role(Xml entity, String name) {
        return entity.add(Ns.MD, name).set("protocolSupportEnumeration", Ns.SAMLP.uri());
    }

    private static Xml addKey(Xml role, String use, Credential key) {
        Xml descriptor = role.add(Ns.MD, "KeyDescriptor").set("use", use);
        descriptor
                .add(Ns.DS, "KeyInfo")
                .add(Ns.DS, "X509Data")
                .add(Ns.DS, "X509Certificate", Certificates.base64(key.certificate()));
        return descriptor;
    }

    private byte[] signed(Xml entity) {
        XmlSignatures.sign(entity, keys.current().metadataSigner());
        return entity.bytes();
    }
}
