package org.ciconia.saml.party;

import static java.util.Objects.requireNonNull;

import org.ciconia.saml.crypto.KeyRing;
import org.ciconia.saml.crypto.Signer;
import org.ciconia.saml.crypto.Trust;
import org.ciconia.saml.metadata.IdpRole;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.profile.Profile;
import org.jspecify.annotations.Nullable;

/**
 * Someone we exchange messages with.
 *
 * @param namespace its entityID when first registered. Identifiers derive from this, so it never changes.
 */
public record Party(
        String name,
        PartyKind kind,
        String displayName,
        Country country,
        Profile profile,
        Policy policy,
        String namespace,
        @Nullable IdpRole idp,
        @Nullable SpRole sp) {

    public IdpRole asIdp() {
        return requireNonNull(idp, () -> name + " is not a party that we ask");
    }

    public SpRole asSp() {
        return requireNonNull(sp, () -> name + " is not a party that asks us");
    }

    public Trust trustAsIdp() {
        return new Trust(asIdp().signing(), policy.algorithms());
    }

    public Trust trustAsSp() {
        return new Trust(asSp().signing(), policy.algorithms());
    }

    public Signer signer(KeyRing ours) {
        try {
            return Signer.choose(ours.signer(), policy.algorithms());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The algorithms of party " + name + ": " + e.getMessage(), e);
        }
    }
}
