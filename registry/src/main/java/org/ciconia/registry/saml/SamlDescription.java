package org.ciconia.registry.saml;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.party.Definition;
import org.ciconia.registry.party.Difference;
import org.ciconia.registry.protocol.Description;
import org.ciconia.registry.protocol.Dossier;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.CacheDuration;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlSettings;

record SamlDescription(SamlSupport saml, List<byte[]> documents, List<Entity> entities) implements Description {
    @Override
    public List<String> entityIds() {
        return entities.stream().map(Entity::entityId).toList();
    }

    @Override
    public Object substance() {
        return entities.stream().map(Entity::undated).toList();
    }

    @Override
    public Map<String, List<String>> parts() {
        Map<String, Function<Entity, Stream<String>>> readers = new LinkedHashMap<>();
        readers.put("entity ID", entity -> Stream.of(entity.entityId()));
        readers.put("signing certificate", entity -> entity.signing().map(Difference::describe));
        readers.put(
                "encryption certificate",
                entity -> Stream.ofNullable(entity.sp())
                        .flatMap(role -> role.encryption().stream())
                        .map(key -> Difference.describe(key.certificate())));
        readers.put(
                "sign-on URL", entity -> Stream.ofNullable(entity.idp()).flatMap(role -> role.sso().values().stream()));
        readers.put(
                "consumer URL",
                entity -> Stream.ofNullable(entity.sp())
                        .flatMap(role -> role.consumers().stream())
                        .map(Entity.SpRole.Consumer::url));
        readers.put(
                "requested attribute",
                entity -> Stream.ofNullable(entity.sp())
                        .flatMap(role -> role.requested().stream())
                        .map(one -> one.name() + (one.required() ? " (required)" : "")));
        Map<String, List<String>> parts = new LinkedHashMap<>();
        readers.forEach((subject, reader) ->
                parts.put(subject, entities.stream().flatMap(reader).distinct().toList()));
        return parts;
    }

    @Override
    public Dossier with(Definition definition, String namespace) {
        return new SamlDossier(
                saml,
                SamlSettings.of(definition, saml.trust().vocabulary()).party(definition, entities, namespace),
                documents);
    }

    @Override
    public Optional<Instant> validUntil() {
        return entities.stream().flatMap(entity -> entity.validUntil().stream()).min(Comparator.naturalOrder());
    }

    @Override
    public Optional<Duration> cacheDuration() {
        return CacheDuration.shortestIn(documents);
    }

    @Override
    public List<String> fingerprints() {
        return entities.stream()
                .flatMap(Entity::signing)
                .map(Certificates::fingerprint)
                .toList();
    }

    @Override
    public List<X509Certificate> signers() {
        return documents.stream()
                .flatMap(document ->
                        Certificates.leafOf(XmlSignatures.certificatesIn(new MetadataReader(document).root())).stream())
                .toList();
    }
}
