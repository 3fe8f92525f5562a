package org.ciconia.saml.party;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.AttributeRelease.Dialect;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.Entity.Capabilities;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.profile.Profile;
import org.jspecify.annotations.Nullable;

/** A party that speaks SAML, with its metadata and its settings. */
public record SamlParty(
        String name,
        PartyKind kind,
        String displayName,
        Country country,
        Profile profile,
        Policy policy,
        SamlPolicy samlPolicy,
        String namespace,
        @Nullable String homeUrl,
        @Nullable IdpRole idp,
        @Nullable SpRole sp)
        implements Party {
    /** A party of another protocol is a stranger to SAML. */
    public static SamlParty of(Party party) {
        if (party instanceof SamlParty saml) {
            return saml;
        }
        throw new Refusal(ErrorCode.ISSUER_UNKNOWN, "a party that speaks SAML", party.name());
    }

    @Override
    public Optional<String> requesterId() {
        return Optional.ofNullable(sp).map(SpRole::entityId);
    }

    @Override
    public Optional<String> responderId() {
        return Optional.ofNullable(idp).map(IdpRole::entityId);
    }

    /** Such a party names citizens in its own way. Any other that we ask is a node, which gives cross-border identifiers. */
    public boolean isNationalIdp() {
        return kind == PartyKind.IDP && profile instanceof PlainProfile;
    }

    /** STORK and eIDAS have no logout, and neither has any peer. */
    public boolean hasLogout() {
        return kind != PartyKind.PEER && profile instanceof PlainProfile;
    }

    /** What it can be asked for, to meet these requirements. */
    public Requirements askable(Requirements requirements) {
        return profile.askable(requirements, asIdp(), name);
    }

    /** What it can be told in answer to this request. */
    public Dialect dialect(ReplyTo replyTo) {
        return profile.dialect(asSp(), replyTo);
    }

    public boolean mustEncrypt() {
        return profile.encryptsAssertions() && !samlPolicy.allowUnencrypted();
    }

    public IdpRole asIdp() {
        return requireNonNull(idp, () -> name + " is not a party that we ask");
    }

    public SpRole asSp() {
        return requireNonNull(sp, () -> name + " is not a party that asks us");
    }

    @Override
    public String startUrl() {
        String consumer = asSp().consumers().get(0).url();
        String root = consumer.endsWith(Endpoints.CONSUMER)
                ? consumer.substring(0, consumer.length() - Endpoints.CONSUMER.length()) + START_AGAIN
                : URI.create(consumer).resolve("/").toString();
        return Objects.requireNonNullElse(homeUrl, root);
    }

    /** How it may encrypt for us. A country's two roles can be different software, so each goes by its own metadata. */
    public CipherSuite suiteAsIdp() {
        return suite(asIdp().capabilities());
    }

    /** How we encrypt for it. */
    public CipherSuite suiteAsSp() {
        return suite(asSp().capabilities());
    }

    public boolean hasOwnAttributeNames() {
        return profile instanceof PlainProfile plain && !plain.mapping().rules().isEmpty();
    }

    public Stream<X509Certificate> signingCertificates() {
        return Stream.concat(
                        Stream.ofNullable(idp).map(IdpRole::signing),
                        Stream.ofNullable(sp).map(SpRole::signing))
                .flatMap(List::stream);
    }

    public Stream<X509Certificate> encryptionCertificates() {
        return Stream.ofNullable(sp).flatMap(role -> role.encryption().stream()).map(EncryptionKey::certificate);
    }

    @Override
    public Stream<X509Certificate> certificates() {
        return Stream.concat(signingCertificates(), encryptionCertificates());
    }

    @Override
    public Optional<Instant> validUntil() {
        return Stream.of(idp == null ? null : idp.validUntil(), sp == null ? null : sp.validUntil())
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder());
    }

    @Override
    public Optional<Instant> answersUntil() {
        return Optional.ofNullable(idp).map(IdpRole::validUntil);
    }

    public Trust trustAsIdp() {
        return trust(asIdp().signing());
    }

    public Trust trustAsSp() {
        return trust(asSp().signing());
    }

    /** The first of its keys that its policy lets us encrypt for. Another Ciconia node is spared RSA, if it offers P-256. */
    public Optional<EncryptionKey> encryptionKey() {
        List<EncryptionKey> usable = asSp().encryption().stream()
                .filter(key -> samlPolicy.isStrongEnough(key.certificate()))
                .toList();
        return usable.stream()
                .filter(key -> asSp().capabilities().isOurs() && key.isOnNistCurve())
                .findFirst()
                .or(() -> usable.stream().findFirst());
    }

    @Override
    public Service asService() {
        return new Service(name, displayName, country, policy.release().sector(), asSp().entityId());
    }

    private CipherSuite suite(Capabilities role) {
        if (profile.suite() == CipherSuite.EIDAS) {
            return CipherSuite.ofEidas(role.versions());
        }
        if (kind == PartyKind.PEER) {
            return CipherSuite.ORDINARY_WITHOUT_CBC;
        }
        return samlPolicy.allowCbc() ? CipherSuite.ORDINARY_WRITING_CBC : CipherSuite.ORDINARY;
    }

    private Trust trust(List<X509Certificate> published) {
        return new Trust(published.stream().filter(samlPolicy::isStrongEnough).toList(), samlPolicy.algorithms());
    }

    public Signer signer(Keys ours) {
        List<Credential> usual = ours.current().signing();
        Credential active = usual.get(0);
        Stream<Credential> preferredFirst = Stream.concat(
                takesTwinsSignature()
                        ? Stream.concat(Stream.ofNullable(active.twin()), Stream.of(active))
                        : active.andTwin(),
                usual.stream().skip(1));
        return InvalidInput.about(
                "The algorithms of party " + name,
                () -> Signer.choose(
                        preferredFirst
                                .filter(key -> samlPolicy.isStrongEnough(key.certificate()))
                                .toList(),
                        signingAlgorithms()));
    }

    /** Its metadata decides, unless the operator has listed its algorithms. An older EU node never holds a twin. */
    private boolean takesTwinsSignature() {
        if (samlPolicy.algorithms().equals(profile.suite().signatures())) {
            return capabilities().allMatch(Capabilities::takesTwinsSignature);
        }
        return samlPolicy.algorithms().indexOf(SignatureAlgorithm.ECDSA_SHA256) == 0
                && capabilities().allMatch(role -> !role.isEuNode() || role.takesTwinsSignature());
    }

    /** Those that its metadata lists come first. */
    private List<SignatureAlgorithm> signingAlgorithms() {
        List<String> listed =
                capabilities().flatMap(role -> role.signingMethods().stream()).toList();
        return samlPolicy.algorithms().stream()
                .sorted(Comparator.comparing(algorithm -> !listed.contains(algorithm.uri())))
                .toList();
    }

    private Stream<Capabilities> capabilities() {
        return Stream.concat(
                Stream.ofNullable(idp).map(IdpRole::capabilities),
                Stream.ofNullable(sp).map(SpRole::capabilities));
    }

    /**
     * What the operator allows a party in SAML.
     *
     * @param algorithms accepted from it, and used towards it in this order of preference
     * @param allowUnencrypted accept clear assertions even though its profile encrypts them
     * @param signs what it must sign of an answer
     * @param nameIdFormat the URI of the NameID format that a service gets; absent for the one that it asks for
     */
    public record SamlPolicy(
            List<SignatureAlgorithm> algorithms,
            int leastRsaBits,
            boolean allowUnencrypted,
            boolean allowUnsigned,
            Signs signs,
            boolean allowCbc,
            boolean allowPkcs1Certificates,
            boolean allowUnsignedMetadata,
            @Nullable String nameIdFormat) {

        /** Any further signature that a message has is checked too. */
        public enum Signs {
            RESPONSE,
            ASSERTION,
            BOTH,
            EITHER;

            public boolean response() {
                return this == RESPONSE || this == BOTH;
            }

            public boolean assertion() {
                return this == ASSERTION || this == BOTH;
            }
        }

        public static SamlPolicy defaultFor(Profile profile) {
            return new SamlPolicy(
                    profile.suite().signatures(),
                    profile.suite().leastRsaBits(),
                    false,
                    false,
                    Signs.RESPONSE,
                    false,
                    false,
                    false,
                    null);
        }

        public boolean isStrongEnough(X509Certificate certificate) {
            return Certificates.isStrongEnough(certificate, leastRsaBits);
        }

        /** What it allows beyond today's practice, for the operator's eyes. */
        public List<String> weaknesses() {
            return Stream.of(
                            algorithms.contains(SignatureAlgorithm.RSA_SHA1) ? "SHA-1 signatures" : "",
                            leastRsaBits < CipherSuite.ORDINARY.leastRsaBits()
                                    ? "RSA keys of " + leastRsaBits + " bits"
                                    : "",
                            allowUnencrypted ? "assertions in clear" : "")
                    .filter(weakness -> !weakness.isEmpty())
                    .toList();
        }

        /** What is refused unless the operator allows it by name, as they have for this party. */
        public List<String> allowances() {
            return Stream.of(
                            allowCbc ? "assertions encrypted with AES-CBC" : "",
                            allowPkcs1Certificates ? "certificates signed with RSA PKCS#1, which eIDAS forbids" : "",
                            allowUnsignedMetadata ? "metadata that nobody has signed" : "")
                    .filter(allowance -> !allowance.isEmpty())
                    .toList();
        }
    }
}
