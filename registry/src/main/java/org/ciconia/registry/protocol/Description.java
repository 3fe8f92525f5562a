package org.ciconia.registry.protocol;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.party.Definition;
import tools.jackson.databind.JsonNode;

/** What a party's stored metadata says. It needs no settings, so an old version stays readable even if those no longer parse. */
public interface Description {
    /** Its names in its protocol: entity IDs, a client ID or an issuer. */
    List<String> entityIds();

    /** Equal for two documents that differ only in when they were signed and dated. */
    Object substance();

    /** What a history names when it changes, by subject. */
    Map<String, List<String>> parts();

    Dossier with(Definition definition, String namespace);

    /** Metadata that the operator writes and edits, as it may be registered again. */
    default Optional<JsonNode> ownDocument(boolean withSecret) {
        return Optional.empty();
    }

    default Optional<Instant> validUntil() {
        return Optional.empty();
    }

    /** How long its publisher wants a copy to be used. */
    default Optional<Duration> cacheDuration() {
        return Optional.empty();
    }

    /** Of the signing keys that stand in the metadata itself. */
    default List<String> fingerprints() {
        return List.of();
    }

    /** Who has signed the metadata. */
    default List<X509Certificate> signers() {
        return List.of();
    }
}
