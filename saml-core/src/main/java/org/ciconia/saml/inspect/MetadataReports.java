package org.ciconia.saml.inspect;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.saml.binding.Freshness.Times;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.metadata.ServiceList;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** Explains metadata, or a list of where metadata is. */
record MetadataReports(Findings findings, Signatures signatures, Times times) {
    private static SamlSettings defaultsFor(Entity entity) {
        String profile = entity.nodeCountry().isPresent() ? "eidas" : "saml";
        return SamlSettings.of(Definition.of(Map.of("kind", "peer", "profile", profile)));
    }

    Report.Metadata metadata(Xml root) {
        List<Entity> entities = new MetadataReader(root).entities();
        Set<String> seen = new HashSet<>();
        entities.stream()
                .map(Entity::entityId)
                .filter(id -> !seen.add(id))
                .forEach(id -> findings.warning("entity-repeated", id + " is described more than once."));
        if (entities.isEmpty()) {
            findings.error(ErrorCode.METADATA_INVALID, "It describes no entity.");
        }
        List<Report.Described> described = entities.stream().map(this::entity).toList();
        boolean eidas =
                entities.stream().anyMatch(entity -> entity.nodeCountry().isPresent());
        return new Report.Metadata(
                "metadata",
                described,
                signature(root, eidas ? CipherSuite.EIDAS : CipherSuite.ORDINARY),
                findings.all());
    }

    Report.Listing serviceList(Xml root) {
        ServiceList list = ServiceList.read(root);
        findings.check(() -> times.requireCurrentMetadata("the list", list.nextUpdate()));
        return new Report.Listing(
                "service-list",
                list.issued(),
                list.nextUpdate(),
                list.territories().stream()
                        .map(territory -> new Report.Territory(
                                territory.code(), territory.locations(), shown(territory.certificates())))
                        .toList(),
                signature(root, CipherSuite.ORDINARY),
                findings.all());
    }

    private Report.@Nullable Signature signature(Xml root, CipherSuite suite) {
        Report.Signature signature = signatures.on(root, suite);
        if (signature == null) {
            findings.warning(
                    "metadata-unsigned", "It is not signed, so it is as trustworthy as the way it reached you.");
        }
        return signature;
    }

    private Report.Described entity(Entity entity) {
        Instant validUntil = entity.validUntil().orElse(null);
        findings.check(() -> times.requireCurrentMetadata(entity.entityId(), validUntil));
        if (entity.idp() == null && entity.sp() == null) {
            findings.error("role-missing", entity.entityId() + " has no SAML 2.0 role as IdP or service provider.");
        }
        RoleChecks checks = new RoleChecks(defaultsFor(entity), times.clock().instant(), findings);
        Optional.ofNullable(entity.idp()).ifPresent(role -> checks.idp(role, entity.hints()));
        Optional.ofNullable(entity.sp()).ifPresent(role -> checks.sp(role, entity.hints()));
        return new Report.Described(
                entity.entityId(),
                validUntil,
                entity.nodeCountry().orElse(null),
                entity.levels(),
                entity.values(Entity.VERSIONS),
                Optional.ofNullable(entity.idp()).map(this::idp).orElse(null),
                Optional.ofNullable(entity.sp()).map(this::sp).orElse(null));
    }

    private Report.Idp idp(IdpRole role) {
        Map<Binding, String> sso = role.sso();

        return new Report.Idp(
                shown(role.signing()),
                new Report.Sso(sso.get(Binding.REDIRECT), sso.get(Binding.POST)),
                role.endpoints(),
                role.attributes());
    }

    private Report.Sp sp(SpRole role) {
        List<String> consumers =
                role.consumers().stream().map(SpRole.Consumer::url).toList();

        return new Report.Sp(
                shown(role.signing()),
                shown(role.encryption().stream().map(EncryptionKey::certificate).toList()),
                consumers,
                role.spType(),
                role.requested().stream().map(Report.Value::of).toList());
    }

    private static List<Report.Certificate> shown(List<X509Certificate> certificates) {
        return certificates.stream().map(Report.Certificate::of).toList();
    }
}
