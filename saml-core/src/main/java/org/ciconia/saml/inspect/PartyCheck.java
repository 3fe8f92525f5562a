package org.ciconia.saml.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.aggregate.Excerpt;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.aggregate.Wanted;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.CacheDuration;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.saml.party.Terms;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** Everything that can be said of a party from its definition and its metadata alone. */
public final class PartyCheck {
    private static final Duration SOON = Duration.ofDays(7);
    private static final int MOST_NAMED = 10;

    private final Definition definition;
    private final Terms terms;
    private final Clock clock;
    private final Findings findings = new Findings();

    /** @param documents each with the one entity that was meant */
    public record Result(List<Finding> findings, List<byte[]> documents, List<String> endpoints) {}

    private PartyCheck(Definition definition, Vocabulary vocabulary, Clock clock) {
        this.definition = definition;
        this.terms = Terms.of(definition, vocabulary);
        this.clock = clock;
    }

    /** For documents as the party published them, which were read for this definition. */
    public static Result ofRead(Definition definition, List<Published> documents, Vocabulary vocabulary, Clock clock) {
        PartyCheck check = new PartyCheck(definition, vocabulary, clock);
        if (documents.isEmpty() || documents.size() > (definition.kind() == PartyKind.PEER ? 2 : 1)) {
            throw new InvalidInput(
                    "metadata must be one document, or for a peer one for each role, not " + documents.size());
        }
        List<byte[]> picked = documents.stream()
                .flatMap(document ->
                        check
                                .findings
                                .attempt(() -> check.pick(document, documents.size() == 1))
                                .flatMap(found -> found)
                                .stream())
                .toList();
        return check.result(picked);
    }

    /** For documents that {@link #ofRead} has returned before. */
    public static Result ofPicked(Definition definition, List<byte[]> documents, Vocabulary vocabulary, Clock clock) {
        return new PartyCheck(definition, vocabulary, clock).result(documents);
    }

    public static List<Entity> entitiesIn(List<byte[]> documents) {
        return documents.stream()
                .flatMap(document -> new MetadataReader(document).entities().stream())
                .toList();
    }

    private Optional<byte[]> pick(Published published, boolean alone) {
        MetadataReader reader = new MetadataReader(published.root());
        checkSignature(published, reader.root());
        boolean aggregate = reader.root().is(Ns.MD, "EntitiesDescriptor");
        if (aggregate && terms.kind() == PartyKind.PEER && terms.profile() instanceof EidasProfile) {
            return Optional.of(whole(published, reader));
        }
        Optional<String> wanted = definition.text(Field.ENTITY_ID).filter(id -> aggregate || alone);
        return onlyOne(wanted, published, reader).map(descriptor -> {
            if (!aggregate && published instanceof Published.Whole whole) {
                return whole.document();
            }
            checkCacheDuration(descriptor);
            CacheDuration.inherit(descriptor);
            return MetadataReader.detached(descriptor);
        });
    }

    private Optional<Xml> onlyOne(Optional<String> wanted, Published published, MetadataReader reader) {
        List<Xml> named = reader.descriptors().stream()
                .filter(one -> wanted.isEmpty() || one.attribute("entityID").equals(wanted))
                .toList();
        List<Xml> fitting = named.size() == 1
                ? named
                : named.stream().filter(Wanted.by(definition)::hasRole).toList();
        if (fitting.isEmpty()) {
            findings.error(
                    "entity-missing",
                    "It describes no " + wanted.orElse(terms.kind().key()) + ", but " + idsIn(published, reader) + ".");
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

    /** Its country's signature is checked again at every start, and would not survive picking. */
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

    private void checkSignature(Published published, Xml root) {
        Optional<X509Certificate> pinned =
                definition.read(Field.SIGNER, pem -> Certificates.decode(pem.getBytes(UTF_8)));
        if (pinned.isEmpty() && !XmlSignatures.isSigned(root)) {
            findings.warning(
                    "metadata-unsigned",
                    "The metadata is not signed, so it is as trustworthy as the way it reached you.");
            return;
        }
        try {
            published.verify(
                    root,
                    pinned.map(signer -> new Trust(List.of(signer), CipherSuite.ORDINARY.signatures()))
                            .orElseGet(() -> new Trust(
                                    XmlSignatures.certificatesIn(root), List.of(SignatureAlgorithm.values()))));
        } catch (Refusal refusal) {
            if (pinned.isPresent()) {
                findings.error(
                        ErrorCode.METADATA_NOT_TRUSTED,
                        "The pinned signer did not sign this metadata. " + refusal.sentence());
            } else {
                findings.warning(
                        "metadata-signature-invalid",
                        "The metadata's signature does not verify with a certificate inside it.");
            }
        }
    }

    private Result result(List<byte[]> documents) {
        List<Entity> entities = findings.attempt(() -> entitiesIn(documents)).orElse(List.of());
        findings.check(() -> documents.forEach(
                document -> new MetadataReader(document).descriptors().forEach(this::checkEnvelope)));
        List<String> endpoints = new ArrayList<>();
        RoleChecks roles = new RoleChecks(terms, clock.instant(), findings);
        for (Entity entity : entities) {
            entity.validUntil().ifPresent(end -> checkExpiry(entity.entityId(), end));
            IdpRole idp = terms.kind() == PartyKind.SP ? null : entity.idp();
            SpRole sp = terms.kind() == PartyKind.IDP ? null : entity.sp();
            if (idp != null) {
                roles.idp(idp, entity.hints());
                endpoints.addAll(idp.sso().values());
            }
            if (sp != null) {
                roles.sp(sp, entity.hints());
                sp.consumers().forEach(consumer -> endpoints.add(consumer.url()));
                if (terms.profile() instanceof PlainProfile plain) {
                    roles.requested(sp, plain.mapping());
                }
            }
            if (idp == null && sp == null) {
                findings.error(
                        "role-missing",
                        entity.entityId() + " has no SAML 2.0 role that suits the kind "
                                + terms.kind().key() + ".");
            }
        }
        terms.samlPolicy()
                .weaknesses()
                .forEach(weakness -> findings.warning("policy-weak", "It is allowed " + weakness + "."));
        terms.samlPolicy().allowances().stream()
                .sorted()
                .forEach(allowance -> findings.warning("policy-weak", "It is allowed " + allowance.words() + "."));
        return new Result(findings.all(), documents, endpoints);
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
                && definition.list(Field.METADATA).stream().noneMatch(WebUrls::looksLikeOne)) {
            findings.warning("metadata-expires-soon", "The metadata of " + entityId + " is valid until " + end + ".");
        }
    }
}
