package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ciconia.saml.crypto.EncryptionKey;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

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
                        Problem.REQUEST_INVALID,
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
                capabilities);
    }
}
