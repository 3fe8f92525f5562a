package org.ciconia.web.registry;

import static java.util.Objects.requireNonNullElse;

import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.IdpRole;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.party.Policy;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Profile;
import org.jspecify.annotations.Nullable;

/** A party as it is stored: what the operator said, and its metadata byte for byte. */
record PartyRecord(
        String name,
        PartyKind kind,
        String displayName,
        String country,
        String profile,
        Policy policy,
        List<byte[]> metadata) {
    private static final Pattern WEB_URL = Pattern.compile("https?://[!-~]+");

    /** @param namespace absent for a party that has never been registered */
    Party toParty(@Nullable String namespace) {
        return naming(() -> {
            List<Entity> entities = documents().map(PartyRecord::onlyEntity).toList();
            Optional<IdpRole> idp = entities.stream()
                    .filter(entity -> kind != PartyKind.SP)
                    .flatMap(entity -> Stream.ofNullable(entity.idp()))
                    .findFirst();
            Optional<SpRole> sp = entities.stream()
                    .filter(entity -> kind != PartyKind.IDP)
                    .flatMap(entity -> Stream.ofNullable(entity.sp()))
                    .findFirst();
            idp.ifPresent(role -> requireUsable(role.signing(), role.sso().values()));
            sp.ifPresent(role -> requireUsable(
                    role.signing(),
                    role.consumers().stream().map(SpRole.Consumer::url).toList()));
            String entityId = idp.map(IdpRole::entityId)
                    .or(() -> sp.map(SpRole::entityId))
                    .orElseThrow(() -> new Refusal(Problem.METADATA_INVALID, "a role for the kind " + kind, null));
            return new Party(
                    name,
                    kind,
                    displayName,
                    Country.of(country),
                    Profile.named(profile),
                    policy,
                    requireNonNullElse(namespace, entityId),
                    idp.orElse(null),
                    sp.orElse(null));
        });
    }

    /** The party as if it were new, once it has passed these rules. */
    Party checkedBy(List<PartyRule> rules) {
        Party party = toParty(null);
        return naming(() -> {
            for (PartyRule rule : rules) {
                rule.check(party);
                documents().forEach(document -> rule.checkMetadata(party, document));
            }
            return party;
        });
    }

    private Stream<MetadataReader> documents() {
        return metadata.stream().map(MetadataReader::new);
    }

    private Party naming(Supplier<Party> reading) {
        try {
            return reading.get();
        } catch (Refusal refusal) {
            throw new IllegalArgumentException(
                    "The metadata of party " + name + " is unusable: " + refusal.getMessage(), refusal);
        }
    }

    private static Entity onlyEntity(MetadataReader document) {
        List<Entity> entities = document.entities();
        if (entities.size() != 1) {
            throw new Refusal(Problem.METADATA_INVALID, "one entity in each file", entities.size());
        }
        return entities.get(0);
    }

    private void requireUsable(List<X509Certificate> signing, Collection<String> endpoints) {
        if (signing.stream().noneMatch(policy::isStrongEnough)) {
            throw new Refusal(
                    Problem.METADATA_INVALID,
                    "a signing certificate, with a NIST curve or RSA of " + policy.leastRsaBits() + " bits",
                    signing.isEmpty()
                            ? null
                            : signing.stream().map(Certificates::keyOf).toList());
        }
        // These become links and form actions.
        if (endpoints.isEmpty() || !endpoints.stream().allMatch(WEB_URL.asMatchPredicate())) {
            throw new Refusal(
                    Problem.METADATA_INVALID, "http or https endpoints with a binding that we speak", endpoints);
        }
    }
}
