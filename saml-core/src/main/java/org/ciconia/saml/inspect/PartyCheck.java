package org.ciconia.saml.inspect;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.aggregate.Excerpt;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.aggregate.Wanted;
import org.ciconia.saml.metadata.CacheDuration;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** Picks a party's entity from its metadata, and finds what would keep its logins from working. It decides nothing about trust. */
public final class PartyCheck {
    private static final Duration SOON = Duration.ofDays(7);
    private static final int MOST_NAMED = 10;

    private final SamlSettings settings;
    private final Clock clock;
    private final Findings findings = new Findings();

    /**
     * @param documents each with the one entity that was meant
     * @param asPublished for each of them, the findings that only the published document shows, such as a broken signature
     */
    public record Result(
            SamlSettings settings,
            List<Finding> findings,
            List<byte[]> documents,
            List<List<Finding>> asPublished,
            List<Entity> entities,
            List<String> endpoints) {}

    /** Judges the signature of a document, before an entity is picked from it. */
    public interface SignatureCheck {
        Optional<Finding> of(Published published, Xml root);
    }

    public PartyCheck(SamlSettings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
    }

    public Result of(List<Published> documents, SignatureCheck signature) {
        InvalidInput.unless(
                !documents.isEmpty() && documents.size() <= (settings.kind() == PartyKind.PEER ? 2 : 1),
                "metadata must be one document, or for a peer one for each role, not " + documents.size());
        List<byte[]> picked = new ArrayList<>();
        List<List<Finding>> asPublished = new ArrayList<>();
        for (Published document : documents) {
            PartyCheck one = new PartyCheck(settings, clock);
            one.findings.check(
                    () -> one.pick(document, documents.size() == 1, signature).ifPresent(picked::add));
            asPublished.add(one.findings.all());
            one.findings.all().forEach(findings::add);
        }
        return result(picked, asPublished);
    }

    public static List<Entity> entitiesIn(List<byte[]> documents) {
        return documents.stream()
                .flatMap(document -> new MetadataReader(document).entities().stream())
                .toList();
    }

    private Optional<byte[]> pick(Published published, boolean alone, SignatureCheck signature) {
        if (published instanceof Published.Stored stored) {
            recall(stored, signature);
            return Optional.of(stored.document());
        }
        MetadataReader reader = new MetadataReader(published.root());
        signature.of(published, reader.root()).ifPresent(findings::add);
        boolean aggregate = reader.root().is(Ns.MD, "EntitiesDescriptor");
        if (aggregate && settings.kind() == PartyKind.PEER && settings.profile() instanceof EidasProfile) {
            return Optional.of(whole(published, reader));
        }
        Optional<String> wanted =
                Optional.ofNullable(settings.source().entityId()).filter(id -> aggregate || alone);
        return onlyOne(wanted, published, reader).map(descriptor -> {
            if (!aggregate && published instanceof Published.Whole whole) {
                return whole.document();
            }
            checkCacheDuration(descriptor);
            CacheDuration.inherit(descriptor);
            return MetadataReader.detached(descriptor);
        });
    }

    /** Where no findings were kept, the copy's own signature is judged. A pinned signer was checked before it was stored. */
    private void recall(Published.Stored stored, SignatureCheck signature) {
        if (stored.asPublished() != null) {
            stored.asPublished().forEach(findings::add);
        } else if (settings.source().signer() == null) {
            signature.of(stored, stored.root()).ifPresent(findings::add);
        }
    }

    private Optional<Xml> onlyOne(Optional<String> wanted, Published published, MetadataReader reader) {
        List<Xml> named = reader.descriptors().stream()
                .filter(one -> wanted.isEmpty() || one.attribute("entityID").equals(wanted))
                .toList();
        List<Xml> fitting = named.size() == 1
                ? named
                : named.stream()
                        .filter(new Wanted(settings.kind(), null)::hasRole)
                        .toList();
        if (fitting.isEmpty()) {
            findings.error(
                    "entity-missing",
                    "It describes no " + wanted.orElse(settings.kind().key()) + ", but " + idsIn(published, reader)
                            + ".");
            return Optional.empty();
        }
        if (published instanceof Excerpt excerpt && excerpt.overflowed()) {
            findings.error("entity-ambiguous", "It describes many entities: " + idsOf(fitting) + ".");
            return Optional.empty();
        }
        // The same entity may be listed twice, word for word.
        if (fitting.stream().map(one -> one.attribute("entityID")).distinct().count() > 1
                || fitting.stream()
                                .map(one -> new MetadataReader(one).entities())
                                .distinct()
                                .count()
                        > 1) {
            findings.error(
                    "entity-ambiguous",
                    "It describes " + fitting.size() + " different entities: " + idsOf(fitting) + ".");
            return Optional.empty();
        }
        return Optional.of(fitting.get(0));
    }

    /** An eIDAS peer's document is kept whole, because its signature is verified again at every start and would not survive picking. */
    private static byte[] whole(Published published, MetadataReader reader) {
        List<Entity> entities = reader.entities();
        if (!(published instanceof Published.Whole whole)
                || entities.stream().filter(entity -> entity.idp() != null).count() > 1
                || entities.stream().filter(entity -> entity.sp() != null).count() > 1) {
            throw new Refusal(
                    ErrorCode.METADATA_INVALID,
                    "the document of one node, as an eIDAS peer cannot be picked from a larger aggregate",
                    idsIn(published, reader));
        }
        return whole.document();
    }

    private static String idsIn(Published published, MetadataReader reader) {
        return published instanceof Excerpt excerpt ? firstOf(excerpt.firstIds()) : idsOf(reader.descriptors());
    }

    private static String idsOf(List<Xml> descriptors) {
        return firstOf(descriptors.stream()
                .map(one -> Refusal.oneLine(one.attribute("entityID").orElse(null)))
                .toList());
    }

    private static String firstOf(List<String> ids) {
        return ids.stream().limit(MOST_NAMED).toList() + (ids.size() > MOST_NAMED ? " and more" : "");
    }

    private Result result(List<byte[]> documents, List<List<Finding>> asPublished) {
        List<Entity> entities = findings.attempt(() -> entitiesIn(documents)).orElse(List.of());
        findings.check(() -> documents.forEach(
                document -> new MetadataReader(document).descriptors().forEach(this::checkEnvelope)));
        List<String> endpoints = new ArrayList<>();
        RoleChecks roles = new RoleChecks(settings, clock.instant(), findings);
        for (Entity entity : entities) {
            entity.validUntil().ifPresent(end -> checkExpiry(entity.entityId(), end));
            IdpRole idp = settings.kind() == PartyKind.SP ? null : entity.idp();
            SpRole sp = settings.kind() == PartyKind.IDP ? null : entity.sp();
            if (idp != null) {
                roles.idp(idp, entity.hints());
                endpoints.addAll(idp.sso().values());
            }
            if (sp != null) {
                roles.sp(sp, entity.hints());
                sp.consumers().forEach(consumer -> endpoints.add(consumer.url()));
                if (settings.profile() instanceof PlainProfile plain) {
                    roles.requested(sp, plain.mapping());
                }
            }
            if (idp == null && sp == null) {
                findings.error(
                        "role-missing",
                        entity.entityId() + " has no SAML 2.0 role that suits the kind "
                                + settings.kind().key() + ".");
            }
        }
        Stream.concat(settings.samlPolicy().weaknesses().stream(), settings.samlPolicy().allowances().stream())
                .forEach(weakness -> findings.warning("policy-weak", "It is allowed " + weakness + "."));
        return new Result(settings, findings.all(), documents, asPublished, entities, endpoints);
    }

    private void checkEnvelope(Xml descriptor) {
        checkCacheDuration(descriptor);
        if (!descriptor.children(Ns.MD, "AffiliationDescriptor").isEmpty()) {
            findings.error(
                    "affiliation-unsupported",
                    "It is an AffiliationDescriptor: a list of other entities, which cannot itself take part in a login.");
        }
        if (!descriptor.children(Ns.MD, "AdditionalMetadataLocation").isEmpty()) {
            findings.warning("metadata-location-unused", "Its AdditionalMetadataLocation is not fetched.");
        }
    }

    private void checkCacheDuration(Xml descriptor) {
        CacheDuration.unreadable(descriptor)
                .forEach(text -> findings.warning(
                        "cache-duration-invalid",
                        "The cacheDuration '" + Refusal.oneLine(text) + "' is no duration, and cannot be followed."));
    }

    private void checkExpiry(String entityId, Instant end) {
        if (end.isBefore(clock.instant())) {
            findings.error(ErrorCode.METADATA_EXPIRED, "The metadata of " + entityId + " was valid until " + end + ".");
        } else if (end.isBefore(clock.instant().plus(SOON))
                && settings.source().urls().isEmpty()) {
            findings.warning("metadata-expires-soon", "The metadata of " + entityId + " is valid until " + end + ".");
        }
    }
}
