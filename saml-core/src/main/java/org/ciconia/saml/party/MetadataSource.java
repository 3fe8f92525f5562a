package org.ciconia.saml.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.cert.X509Certificate;
import java.util.List;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.jspecify.annotations.Nullable;

/**
 * Where a party's metadata comes from. A stored copy is good only for the source that it was read from.
 *
 * @param entityId the entity to pick from an aggregate
 * @param signer the pinned certificate that must have signed the metadata
 */
public record MetadataSource(
        List<String> urls,
        @Nullable String entityId,
        @Nullable X509Certificate signer) {
    public static MetadataSource of(Definition definition) {
        return new MetadataSource(
                definition.urls(),
                definition.text(Field.ENTITY_ID).orElse(null),
                definition
                        .read(Field.SIGNER, pem -> Certificates.decode(pem.getBytes(UTF_8)))
                        .orElse(null));
    }
}
