package org.ciconia.web.registry;

import static java.util.Objects.requireNonNullElse;

import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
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

    /** @param namespace absent for a party that has never been registered */
    Party toParty(@Nullable String namespace) {
        try {
            List<MetadataReader> documents =
                    metadata.stream().map(MetadataReader::new).toList();
            Optional<IdpRole> idp = documents.stream()
                    .filter(d -> kind != PartyKind.SP)
                    .flatMap(d -> d.idp().stream())
                    .findFirst();
            Optional<SpRole> sp = documents.stream()
                    .filter(d -> kind != PartyKind.IDP)
                    .flatMap(d -> d.sp().stream())
                    .findFirst();
            idp.ifPresent(role -> requireUsable(role.signing(), role.sso().values()));
            sp.ifPresent(role -> requireUsable(role.signing(), role.consumers()));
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
        } catch (Refusal refusal) {
            throw new IllegalArgumentException(
                    "The metadata of party " + name + " is unusable: " + refusal.getMessage(), refusal);
        }
    }

    private static void requireUsable(List<X509Certificate> signing, Collection<?> endpoints) {
        if (signing.isEmpty()) {
            throw new Refusal(
                    Problem.METADATA_INVALID, "a signing certificate (EC, or RSA of 2048 bits or more)", null);
        }
        if (endpoints.isEmpty()) {
            throw new Refusal(Problem.METADATA_INVALID, "an endpoint with a binding that we speak", null);
        }
    }
}
