package org.ciconia.saml.inspect;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.crypto.EncryptionKey;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.IdpRole;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.metadata.ServiceList;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.party.Policy;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** Explains metadata, or a list of where metadata is. */
record MetadataReports(Context context) {
    private static final Policy ORDINARY = Policy.defaultFor(new PlainProfile(), Level.LOW);

    Report.Metadata metadata(Xml root) {
        List<Entity> entities = new MetadataReader(root).entities();
        Set<String> seen = new HashSet<>();
        entities.stream()
                .map(Entity::entityId)
                .filter(id -> !seen.add(id))
                .forEach(id -> context.findings().warning("entity-repeated", id + " is described more than once."));
        if (entities.isEmpty()) {
            context.findings().error(Problem.METADATA_INVALID, "It describes no entity.");
        }
        List<Report.Described> described = entities.stream().map(this::entity).toList();
        boolean eidas =
                entities.stream().anyMatch(entity -> entity.nodeCountry().isPresent());
        return new Report.Metadata(
                "metadata",
                described,
                signature(root, eidas ? Suite.EIDAS : Suite.ORDINARY),
                context.findings().all());
    }

    Report.Listing serviceList(Xml root) {
        ServiceList list = ServiceList.read(root);
        context.findings().check(() -> context.times().requireCurrentMetadata("the list", list.nextUpdate()));
        return new Report.Listing(
                "service-list",
                list.issued(),
                list.nextUpdate(),
                list.territories().stream()
                        .map(territory -> new Report.Territory(
                                territory.code(), territory.locations(), shown(territory.certificates())))
                        .toList(),
                signature(root, Suite.ORDINARY),
                context.findings().all());
    }

    private Report.@Nullable Signature signature(Xml root, Suite suite) {
        Report.Signature signature = context.signatures().on(root, suite);
        if (signature == null) {
            context.findings()
                    .warning(
                            Problem.SIGNATURE_MISSING.code(),
                            "It is not signed, so it is as trustworthy as the way it reached you.");
        }
        return signature;
    }

    private Report.Described entity(Entity entity) {
        Instant validUntil = entity.validUntil().orElse(null);
        context.findings().check(() -> context.times().requireCurrentMetadata(entity.entityId(), validUntil));
        if (entity.idp() == null && entity.sp() == null) {
            context.findings()
                    .error(
                            Problem.METADATA_INVALID,
                            entity.entityId() + " has no SAML 2.0 role as IdP or service provider.");
        }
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
        checkRole(role.entityId() + ", as IdP,", role.signing(), sso.values());
        return new Report.Idp(
                shown(role.signing()),
                new Report.Sso(sso.get(Binding.REDIRECT), sso.get(Binding.POST)),
                role.endpoints(),
                role.attributes());
    }

    private Report.Sp sp(SpRole role) {
        List<String> consumers =
                role.consumers().stream().map(SpRole.Consumer::url).toList();
        checkRole(role.entityId() + ", as service provider,", role.signing(), consumers);
        return new Report.Sp(
                shown(role.signing()),
                shown(role.encryption().stream().map(EncryptionKey::certificate).toList()),
                consumers,
                role.spType(),
                role.requested().stream().map(Context::valueOf).toList());
    }

    private void checkRole(String who, List<X509Certificate> signing, Collection<String> endpoints) {
        Findings findings = context.findings();
        if (endpoints.isEmpty()) {
            findings.error(Problem.METADATA_INVALID, who + " has no endpoint with a binding that Ciconia speaks.");
        }
        endpoints.stream()
                .filter(url -> !url.startsWith("https://"))
                .forEach(url -> findings.warning("endpoint-not-https", url + " is not https."));
        if (signing.isEmpty()) {
            findings.error(Problem.METADATA_INVALID, who + " has no signing certificate.");
        }
        for (X509Certificate certificate : signing) {
            if (!ORDINARY.isStrongEnough(certificate)) {
                findings.warning(
                        "key-weak",
                        who + " signs with " + Certificates.keyOf(certificate)
                                + ". Needed is RSA 2048 or more, or P-256, P-384 or P-521.");
            }
            if (certificate
                    .getNotAfter()
                    .toInstant()
                    .isBefore(context.times().clock().instant())) {
                findings.warning(
                        "certificate-expired",
                        who + " has a signing certificate that ended at "
                                + certificate.getNotAfter().toInstant() + ". Ciconia goes by its key all the same.");
            }
        }
    }

    private static List<Report.Certificate> shown(List<X509Certificate> certificates) {
        return certificates.stream().map(Report.Certificate::of).toList();
    }
}
