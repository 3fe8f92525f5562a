package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/**
 * One EntityDescriptor.
 *
 * @param attributes its entity attributes by name
 */
public record Entity(
        String entityId,
        Map<String, List<String>> attributes,
        @Nullable IdpRole idp,
        @Nullable SpRole sp,
        Hints hints) {
    public static final String CATEGORY = "http://macedir.org/entity-category";
    public static final String LEVELS = "urn:oasis:names:tc:SAML:attribute:assurance-certification";
    public static final String VERSIONS = "http://eidas.europa.eu/entity-attributes/protocol-version";

    public static final String APPLICATION = "http://eidas.europa.eu/entity-attributes/application-identifier";
    public static final String TEST_IDP = "urn:ciconia:entity-category:test-idp";
    public static final String WANTS_REQUESTER_ID =
            "http://eidas.europa.eu/entity-attributes/termsofaccess/requesterid";

    /** The first eIDAS nodes used the second name. */
    public List<String> levels() {
        return Stream.concat(values(LEVELS).stream(), values("http://eidas.europa.eu/LoA").stream())
                .toList();
    }

    /** The earliest validUntil of its roles. */
    public Optional<Instant> validUntil() {
        return Stream.concat(
                        Optional.ofNullable(idp).map(IdpRole::validUntil).stream(),
                        Optional.ofNullable(sp).map(SpRole::validUntil).stream())
                .min(Comparator.naturalOrder());
    }

    /** Drops the dates, so that a document which was only renewed compares as equal. */
    public Entity undated() {
        return new Entity(
                entityId, attributes, idp == null ? null : idp.undated(), sp == null ? null : sp.undated(), hints);
    }

    /** The signing certificates of both roles. */
    public Stream<X509Certificate> signing() {
        return Stream.concat(
                Stream.ofNullable(idp).flatMap(role -> role.signing().stream()),
                Stream.ofNullable(sp).flatMap(role -> role.signing().stream()));
    }

    public Optional<String> nodeCountry() {
        return Optional.ofNullable(idp)
                .map(IdpRole::nodeCountry)
                .or(() -> Optional.ofNullable(sp).map(SpRole::nodeCountry));
    }

    public List<String> values(String attribute) {
        return attributes.getOrDefault(attribute, List.of());
    }

    /**
     * What metadata says of a party that we ask.
     *
     * @param endpoints every SingleSignOnService, also those with a binding that we do not speak
     * @param attributes the names that it says it supports; empty if it does not say
     * @param test whether it declares itself a test system
     */
    public record IdpRole(
            String entityId,
            @Nullable Instant validUntil,
            @Nullable String nodeCountry,
            List<X509Certificate> signing,
            List<Endpoint> endpoints,
            List<String> attributes,
            boolean test,
            @Nullable LogoutService logout,
            Capabilities capabilities) {
        public record Endpoint(String binding, String url) {}

        IdpRole undated() {
            return new IdpRole(entityId, null, nodeCountry, signing, endpoints, attributes, test, logout, capabilities);
        }

        public Map<Binding, String> sso() {
            Map<Binding, String> urls = new EnumMap<>(Binding.class);
            for (Binding binding : Binding.values()) {
                endpoints.stream()
                        .filter(endpoint -> endpoint.binding().equals(binding.uri()))
                        .findFirst()
                        .ifPresent(endpoint -> urls.put(binding, endpoint.url()));
            }
            return urls;
        }

        public boolean supports(Attribute attribute) {
            return attributes.isEmpty() || attributes.stream().anyMatch(attribute::isNamed);
        }
    }

    /**
     * What metadata says of a party that asks us.
     *
     * @param consumers its HTTP-POST consumers, the default first
     * @param otherConsumers those with a binding that we do not speak
     * @param attributeSets its AttributeConsumingServices, the default first
     */
    public record SpRole(
            String entityId,
            @Nullable Instant validUntil,
            @Nullable String nodeCountry,
            @Nullable String spType,
            List<X509Certificate> signing,
            List<EncryptionKey> encryption,
            List<Consumer> consumers,
            List<Consumer> otherConsumers,
            List<AttributeSet> attributeSets,
            boolean wantsSignedAssertions,
            @Nullable LogoutService logout,
            Capabilities capabilities) {
        public record Consumer(String index, String url) {}

        public record AttributeSet(String index, List<Requested> requested) {}

        /** A RequestedAttribute, in metadata or in a request of any profile. */
        public record Requested(
                String name,
                @Nullable String nameFormat,
                @Nullable String friendlyName,
                boolean required,
                List<String> values) {
            public static Requested in(Xml element) {
                return new Requested(
                        element.requireAttribute("Name"),
                        element.attribute("NameFormat").orElse(null),
                        element.attribute("FriendlyName").orElse(null),
                        element.flag("isRequired"),
                        element.children().stream()
                                .map(Xml::text)
                                .filter(text -> !text.isEmpty())
                                .toList());
            }
        }

        /** An index is a number, so 01 is 1. */
        public static Optional<String> indexIn(Xml element, String attribute) {
            return element.attribute(attribute).map(index -> index.replaceFirst("^\\+?0*(?=\\d)", ""));
        }

        /** What it requests in any of its sets. */
        public List<Requested> requested() {
            return attributeSets.stream()
                    .flatMap(set -> set.requested().stream())
                    .distinct()
                    .toList();
        }

        /** @param index absent for the default set */
        public List<Requested> requested(@Nullable String index) {
            return attributeSets.stream()
                    .filter(set -> index == null || set.index().equals(index))
                    .findFirst()
                    .map(AttributeSet::requested)
                    .orElseThrow(() -> new Refusal(
                            ErrorCode.REQUEST_INVALID,
                            "an AttributeConsumingServiceIndex among "
                                    + attributeSets.stream()
                                            .map(AttributeSet::index)
                                            .toList(),
                            index));
        }

        SpRole undated() {
            return new SpRole(
                    entityId,
                    null,
                    nodeCountry,
                    spType,
                    signing,
                    encryption,
                    consumers,
                    otherConsumers,
                    attributeSets,
                    wantsSignedAssertions,
                    logout,
                    capabilities);
        }
    }

    /**
     * What metadata says of the software behind a role. Each part is empty if it does not say.
     *
     * @param versions of the eIDAS protocol
     * @param application as {@code vendor:product:version}
     * @param signingMethods the URIs of the signature algorithms that it can check
     */
    public record Capabilities(List<String> versions, String application, List<String> signingMethods) {
        private static final String OURS = "Ciconia:";
        private static final Pattern EU_NODE_SINCE_2_9 = Pattern.compile("eIDAS-ref:(2\\.(9|[1-9]\\d)|[3-9])(\\D.*)?");

        public static String ofOurs(String program) {
            return OURS + program + ":0.1";
        }

        public boolean isOurs() {
            return application.startsWith(OURS);
        }

        /**
         * Listing ECDSA is not enough. The software must also keep every key in our metadata, which older EU nodes and Germany's
         * middleware do not, and some products list whatever their XML library could do.
         */
        public boolean takesTwinsSignature() {
            return signingMethods.contains(SignatureAlgorithm.ECDSA_SHA256.uri())
                    && (isOurs() || EU_NODE_SINCE_2_9.matcher(application).matches());
        }

        /** Whether it is the European Commission's node, which has some habits of its own. */
        public boolean isEuNode() {
            // The EU's node has left out the vendor's name since version 2.7.
            return application.startsWith("eIDAS-ref:") || application.startsWith("CEF:eIDAS-ref:");
        }
    }
}
