package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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

    static final String APPLICATION = "http://eidas.europa.eu/entity-attributes/application-identifier";
    static final String TEST_IDP = "urn:ciconia:entity-category:test-idp";
    static final String WANTS_REQUESTER_ID = "http://eidas.europa.eu/entity-attributes/termsofaccess/requesterid";

    /** The first eIDAS nodes used the second name. */
    public List<String> levels() {
        return Stream.concat(values(LEVELS).stream(), values("http://eidas.europa.eu/LoA").stream())
                .toList();
    }

    /** The earliest of its roles'. */
    public Optional<Instant> validUntil() {
        return Stream.concat(
                        Optional.ofNullable(idp).map(IdpRole::validUntil).stream(),
                        Optional.ofNullable(sp).map(SpRole::validUntil).stream())
                .min(Comparator.naturalOrder());
    }

    /** For telling a renewed document from a changed one. */
    public Entity undated() {
        return new Entity(
                entityId, attributes, idp == null ? null : idp.undated(), sp == null ? null : sp.undated(), hints);
    }

    /** Of both roles. */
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
}
