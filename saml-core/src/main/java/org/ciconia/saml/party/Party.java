package org.ciconia.saml.party;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.security.cert.X509Certificate;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.crypto.EncryptionKey;
import org.ciconia.saml.crypto.Keys;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.crypto.Signer;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.crypto.Trust;
import org.ciconia.saml.metadata.Capabilities;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.IdpRole;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.profile.PlainProfile;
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
        @Nullable String homeUrl,
        @Nullable IdpRole idp,
        @Nullable SpRole sp) {

    public IdpRole asIdp() {
        return requireNonNull(idp, () -> name + " is not a party that we ask");
    }

    public SpRole asSp() {
        return requireNonNull(sp, () -> name + " is not a party that asks us");
    }

    /** Below the public URL of every Ciconia server. */
    public static final String START_AGAIN = "/start-again";

    /** Where a citizen who came from it can start again. */
    public String startUrl() {
        String consumer = asSp().consumers().get(0).url();
        String root = consumer.endsWith(Endpoints.CONSUMER)
                ? consumer.substring(0, consumer.length() - Endpoints.CONSUMER.length()) + START_AGAIN
                : URI.create(consumer).resolve("/").toString();
        return Objects.requireNonNullElse(homeUrl, root);
    }

    /** How it may encrypt for us. A country's two roles can be different software, so each goes by its own metadata. */
    public Suite suiteAsIdp() {
        return suite(asIdp().capabilities());
    }

    /** How we encrypt for it. */
    public Suite suiteAsSp() {
        return suite(asSp().capabilities());
    }

    public boolean hasOwnAttributeNames() {
        return profile instanceof PlainProfile plain && !plain.mapping().rules().isEmpty();
    }

    public Trust trustAsIdp() {
        return trust(asIdp().signing());
    }

    public Trust trustAsSp() {
        return trust(asSp().signing());
    }

    /** The first of its keys that its policy lets us encrypt for. */
    public Optional<EncryptionKey> encryptionKey() {
        return asSp().encryption().stream()
                .filter(key -> policy.isStrongEnough(key.certificate()))
                .findFirst();
    }

    /** How it appears on consent pages and to other countries. What it says of itself does not count. */
    public Service asService() {
        return new Service(name, displayName, country, policy.service().sector(), asSp().entityId());
    }

    private Suite suite(Capabilities role) {
        if (profile.suite() == Suite.EIDAS) {
            return Suite.ofEidas(role.versions());
        }
        if (kind == PartyKind.PEER) {
            return Suite.ORDINARY_WITHOUT_CBC;
        }
        return policy.allows(Allowance.CBC) ? Suite.ORDINARY_WRITING_CBC : Suite.ORDINARY;
    }

    private Trust trust(List<X509Certificate> published) {
        return new Trust(published.stream().filter(policy::isStrongEnough).toList(), policy.algorithms());
    }

    public Signer signer(Keys ours) {
        try {
            return Signer.choose(
                    ours.current().signing().stream()
                            .filter(key -> policy.isStrongEnough(key.certificate()))
                            .toList(),
                    signingAlgorithms());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The algorithms of party " + name + ": " + e.getMessage(), e);
        }
    }

    /** Those that its metadata lists come first. */
    private List<SignatureAlgorithm> signingAlgorithms() {
        List<String> listed =
                capabilities().flatMap(role -> role.signingMethods().stream()).toList();
        return policy.algorithms().stream()
                .sorted(Comparator.comparing(algorithm -> !listed.contains(algorithm.uri())))
                .toList();
    }

    private Stream<Capabilities> capabilities() {
        return Stream.concat(
                Stream.ofNullable(idp).map(IdpRole::capabilities),
                Stream.ofNullable(sp).map(SpRole::capabilities));
    }
}
