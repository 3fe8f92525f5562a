package org.ciconia.saml.metadata;

import java.io.ByteArrayOutputStream;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.xml.security.utils.XMLUtils;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.Entity.Capabilities;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Reads the entities of one document. Whether to believe them is for {@link CountryTrust} or the operator to say. */
public record MetadataReader(Xml root) {
    public static final int MOST_BYTES = 32 * 1024 * 1024;

    public static final XmlGate GATE = new XmlGate(MOST_BYTES, Limits.DEFAULT.xmlDepth());

    public MetadataReader {
        Xml.start();
        if (!root.is(Ns.MD, "EntityDescriptor") && !root.is(Ns.MD, "EntitiesDescriptor")) {
            throw new Refusal(ErrorCode.METADATA_INVALID, "an EntityDescriptor or EntitiesDescriptor", root.name());
        }
    }

    public MetadataReader(byte[] document) {
        this(GATE.document(document));
    }

    public List<Entity> entities() {
        return descriptors().stream().map(MetadataReader::entity).toList();
    }

    /** The descriptors are returned unparsed, so that one broken entity does not spoil an aggregate. */
    public List<Xml> descriptors() {
        return descriptorsIn(root).toList();
    }

    /** One of the descriptors as a document of its own, which ends no later than the aggregate did. */
    public static byte[] detached(Xml descriptor) {
        Optional.ofNullable(validUntil(descriptor)).ifPresent(end -> descriptor.set("validUntil", end));
        descriptor
                .children(Ns.DS, "Signature")
                .forEach(signature -> descriptor.dom().removeChild(signature.dom()));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        XMLUtils.outputDOMc14nWithComments(descriptor.dom(), out);
        return out.toByteArray();
    }

    private static Stream<Xml> descriptorsIn(Xml element) {
        if (element.is(Ns.MD, "EntityDescriptor")) {
            return Stream.of(element);
        }
        return element.is(Ns.MD, "EntitiesDescriptor")
                ? element.children().stream().flatMap(MetadataReader::descriptorsIn)
                : Stream.empty();
    }

    private static Entity entity(Xml entity) {
        String id = entity.requireAttribute("entityID");
        Map<String, List<String>> attributes = new LinkedHashMap<>();
        entity.inside(Ns.MD, "Extensions", Ns.MDATTR, "EntityAttributes").stream()
                .flatMap(list -> list.children(Ns.SAML, "Attribute").stream())
                .forEach(attribute -> attribute
                        .children()
                        .forEach(value -> attributes
                                .computeIfAbsent(attribute.requireAttribute("Name"), name -> new ArrayList<>())
                                .add(value.text())));
        boolean test = attributes.getOrDefault(Entity.CATEGORY, List.of()).contains(Entity.TEST_IDP);
        Hints hints = Hints.of(entity);
        Capabilities capabilities = new Capabilities(
                attributes.getOrDefault(Entity.VERSIONS, List.of()),
                String.join(" ", attributes.getOrDefault(Entity.APPLICATION, List.of())),
                hints.signingMethods());
        return new Entity(
                id,
                attributes,
                saml2Role(entity, "IDPSSODescriptor")
                        .map(role -> idp(id, role, test, capabilities))
                        .orElse(null),
                saml2Role(entity, "SPSSODescriptor")
                        .map(role -> sp(id, role, extension(entity, "SPType"), capabilities))
                        .orElse(null),
                hints);
    }

    /** Roles for WS-Federation or SAML 1 may stand beside it. */
    private static Optional<Xml> saml2Role(Xml entity, String name) {
        return entity.children(Ns.MD, name).stream()
                .filter(role -> role.attribute("protocolSupportEnumeration")
                        .map(list -> list.contains(Ns.SAMLP.uri()))
                        .orElse(true))
                .findFirst();
    }

    private static IdpRole idp(String id, Xml role, boolean test, Capabilities capabilities) {
        return new IdpRole(
                id,
                validUntil(role),
                extension(role, "NodeCountry"),
                signing(role),
                role.children(Ns.MD, "SingleSignOnService").stream()
                        .map(service -> new IdpRole.Endpoint(
                                service.requireAttribute("Binding"), service.requireAttribute("Location")))
                        .toList(),
                role.children(Ns.SAML, "Attribute").stream()
                        .map(attribute -> attribute.requireAttribute("Name"))
                        .toList(),
                test,
                LogoutService.of(role),
                capabilities);
    }

    private static SpRole sp(String id, Xml role, @Nullable String spType, Capabilities capabilities) {
        List<SpRole.AttributeSet> sets = defaultFirst(role, "AttributeConsumingService")
                .map(set -> new SpRole.AttributeSet(
                        SpRole.indexIn(set, "index").orElse(""),
                        set.children(Ns.MD, "RequestedAttribute").stream()
                                .map(SpRole.Requested::in)
                                .toList()))
                .toList();
        return new SpRole(
                id,
                validUntil(role),
                extension(role, "NodeCountry"),
                spType,
                signing(role),
                keys(role, "encryption").stream().distinct().toList(),
                consumers(role, true),
                consumers(role, false),
                sets,
                role.flag("WantAssertionsSigned"),
                LogoutService.of(role),
                capabilities);
    }

    private static List<SpRole.Consumer> consumers(Xml role, boolean byPost) {
        return defaultFirst(role, "AssertionConsumerService")
                .filter(endpoint -> endpoint.requireAttribute("Binding").equals(Binding.POST.uri()) == byPost)
                .map(endpoint -> new SpRole.Consumer(
                        SpRole.indexIn(endpoint, "index").orElse(""), endpoint.requireAttribute("Location")))
                .toList();
    }

    /** The default has isDefault="true". Failing that, it is the first without isDefault="false". */
    private static Stream<Xml> defaultFirst(Xml role, String name) {
        return role.children(Ns.MD, name).stream()
                .sorted(Comparator.comparingInt(element -> element.flag("isDefault")
                        ? 0
                        : element.attribute("isDefault").isEmpty() ? 1 : 2));
    }

    /** The earliest validUntil on the role or on any element around it. */
    private static @Nullable Instant validUntil(Xml role) {
        return Stream.<Node>iterate(role.dom(), node -> node instanceof Element, Node::getParentNode)
                .flatMap(node -> new Xml((Element) node).time("validUntil").stream())
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private static @Nullable String extension(Xml element, String name) {
        return element.inside(Ns.MD, "Extensions", Ns.EIDAS, name).stream()
                .map(Xml::text)
                .findFirst()
                .orElse(null);
    }

    private static List<X509Certificate> signing(Xml role) {
        return keys(role, "signing").stream()
                .map(EncryptionKey::certificate)
                .distinct()
                .toList();
    }

    private static List<EncryptionKey> keys(Xml role, String use) {
        return role.children(Ns.MD, "KeyDescriptor").stream()
                .filter(key -> key.attribute("use").orElse(use).equals(use))
                // Any further certificates are its issuers, whose keys must not sign messages.
                .flatMap(key -> key
                        .child(Ns.DS, "KeyInfo")
                        .map(XmlSignatures::certificatesInKeyInfo)
                        .flatMap(Certificates::leafOf)
                        .stream()
                        .map(certificate -> new EncryptionKey(
                                certificate,
                                key.children(Ns.MD, "EncryptionMethod").stream()
                                        .map(method -> method.requireAttribute("Algorithm"))
                                        .toList())))
                .toList();
    }
}
