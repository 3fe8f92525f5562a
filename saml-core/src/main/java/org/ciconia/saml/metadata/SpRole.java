package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import org.ciconia.saml.crypto.EncryptionKey;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/**
 * What metadata says of a party that asks us.
 *
 * @param consumers its HTTP-POST consumers, the default first
 */
public record SpRole(
        String entityId,
        @Nullable Instant validUntil,
        @Nullable String nodeCountry,
        @Nullable String spType,
        List<X509Certificate> signing,
        List<EncryptionKey> encryption,
        List<Consumer> consumers,
        List<Requested> requested) {
    public record Consumer(String index, String url) {}

    /** A RequestedAttribute, in metadata or in a request of any profile. */
    public record Requested(String name, boolean required, List<String> values) {
        public static Requested in(Xml element) {
            return new Requested(
                    element.requireAttribute("Name"),
                    element.flag("isRequired"),
                    element.children().stream().map(Xml::text).toList());
        }
    }
}
