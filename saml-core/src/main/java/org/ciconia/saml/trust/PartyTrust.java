package org.ciconia.saml.trust;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.StorkProfile;
import org.ciconia.saml.xml.Xml;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one place that decides whether a SAML party is trusted, for the node, the mock and the portal. It asks, in this order:
 *
 * <ol>
 *   <li>Does the metadata come by a safe way?
 *   <li>Has the pinned signer signed it?
 *   <li>Is it sound and current?
 *   <li>Is the party's cryptography strong enough for its profile?
 *   <li>Does it pass this server's own rules, such as the node's rule for eIDAS peers?
 *   <li>Is it a real IdP, and still the same one?
 *   <li>Do the trust anchors stand behind it? This can change at any time, so the registry asks again every second.
 * </ol>
 *
 * @param homeCountry the default country of each party that is not a peer
 */
public record PartyTrust(
        List<PartyRule> rules,
        Vocabulary vocabulary,
        String homeCountry,
        boolean demo,
        boolean allowTestIdps,
        Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(PartyTrust.class);
    private static final int LEAST_RSA_BITS_EVER = 1024;

    /** @param definition as it is stored: with its country, and with only the URLs of its metadata */
    public record Admitted(Definition definition, SamlParty party, PartyCheck.Result checked) {
        public List<byte[]> documents() {
            return checked.documents();
        }
    }

    /** Judges a change while the server runs. It may wait for revocation lists, so it must not be called in a transaction. */
    public Admitted admit(Definition wanted, List<Published> documents) {
        Admitted admitted = admit(wanted, documents, Set.of());
        verdictOn(admitted.party(), admitted.documents(), PartyRule.Lists.FETCH_FIRST)
                .map(Verdict::refusal)
                .ifPresent(refusal -> {
                    throw refused(wanted, refusal, admitted.checked().findings());
                });
        return admitted;
    }

    /** Expired metadata or a missing anchor must not keep the server from starting. Only that party's logins are then refused. */
    public Admitted admitAtStart(Definition wanted, List<Published> documents) {
        return admit(wanted, documents, Set.of(ErrorCode.METADATA_EXPIRED.code()));
    }

    private Admitted admit(Definition wanted, List<Published> documents, Set<String> tolerated) {
        String subject = "The party " + wanted.name();
        PartyCheck.Result checked = explained(
                wanted,
                List.of(),
                () -> InvalidInput.about(subject, () -> examine(wanted, documents, vocabulary, clock)));
        if (checked.findings().stream().anyMatch(found -> found.blocksLogins() && !tolerated.contains(found.code()))) {
            throw InvalidInput.metadataRefused(wanted.name(), checked.findings());
        }
        return explained(wanted, checked.findings(), () -> {
            Admitted admitted = InvalidInput.about(subject, () -> complete(wanted, checked));
            requireRules(admitted);
            requireRealIdp(admitted);
            List<String> weaknesses = admitted.party().samlPolicy().weaknesses();
            if (!weaknesses.isEmpty()) {
                LOG.warn("{} is allowed weak cryptography: {}", subject, String.join(", ", weaknesses));
            }
            return admitted;
        });
    }

    void requireSafeUrl(String url, Definition wanted) {
        InvalidInput.unless(
                url.startsWith("https://") || demo || wanted.text(Field.SIGNER).isPresent(),
                "metadata from an http URL needs a signer, or anyone on the way could replace the party's keys");
    }

    /** Checks the signature and the content of the metadata. This needs no server, so the command can do it alone. */
    public static PartyCheck.Result examine(
            Definition wanted, List<Published> documents, Vocabulary vocabulary, Clock clock) {
        SamlSettings settings = SamlSettings.of(wanted, vocabulary);
        X509Certificate pinned = settings.source().signer();
        return new PartyCheck(settings, clock)
                .of(
                        documents,
                        (published, root) -> pinned == null
                                ? checkOwnSignature(published, root)
                                : checkPinnedSigner(published, root, pinned));
    }

    private static Optional<Finding> checkPinnedSigner(Published published, Xml root, X509Certificate pinned) {
        try {
            published.verify(root, new Trust(List.of(pinned), CipherSuite.ORDINARY.signatures()));
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(Finding.error(
                    ErrorCode.METADATA_NOT_TRUSTED.code(),
                    "The pinned signer did not sign this metadata. " + refusal.sentence()));
        }
    }

    /** Without a pinned signer, a signature proves nothing about the author, so its faults are only warnings. */
    private static Optional<Finding> checkOwnSignature(Published published, Xml root) {
        if (!XmlSignatures.isSigned(root)) {
            return Optional.of(Finding.warning(
                    "metadata-unsigned",
                    "The metadata is not signed, so it is as trustworthy as the way it reached you."));
        }
        try {
            published.verify(root, new Trust(XmlSignatures.certificatesIn(root), List.of(SignatureAlgorithm.values())));
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(Finding.warning(
                    "metadata-signature-invalid",
                    "The metadata's signature does not verify with a certificate inside it."));
        }
    }

    private void requireRules(Admitted admitted) {
        SamlParty party = admitted.party();
        boolean fetched = !admitted.definition().urls().isEmpty();
        requireSoundPolicy(party, "The party " + party.name());
        new CommonSettings(admitted.definition()).requireOtherLevelsInNonNotified();
        for (PartyRule rule : rules) {
            rule.check(party);
            admitted.documents().forEach(document -> rule.checkMetadata(party, new MetadataReader(document), fetched));
        }
    }

    private static void requireSoundPolicy(SamlParty party, String name) {
        SamlParty.SamlPolicy policy = party.samlPolicy();
        if (party.profile() instanceof EidasProfile) {
            InvalidInput.unless(
                    CipherSuite.EIDAS.signatures().containsAll(policy.algorithms())
                            && policy.leastRsaBits() >= CipherSuite.EIDAS.leastRsaBits(),
                    name + " speaks eIDAS, which allows only " + CipherSuite.EIDAS.signatures()
                            + " and RSA keys of 3072 bits or more");
            InvalidInput.unless(policy.signs().response(), name + " speaks eIDAS, so it must sign the response");
        }
        InvalidInput.unless(
                policy.leastRsaBits() >= LEAST_RSA_BITS_EVER,
                name + " needs least-rsa-bits of " + LEAST_RSA_BITS_EVER + " or more");
        InvalidInput.unless(
                party.policy().nonNotified().isEmpty() || !(party.profile() instanceof StorkProfile),
                name + " speaks STORK, which has no non-notified levels");
        if (!policy.weaknesses().isEmpty()) {
            InvalidInput.unless(
                    party.isNationalIdp(),
                    name + " cannot be allowed " + policy.weaknesses()
                            + ". Only a national IdP with the profile saml can");
        }
    }

    private void requireRealIdp(Admitted admitted) {
        SamlParty party = admitted.party();
        if (party.idp() != null && party.asIdp().test() && !demo && !allowTestIdps) {
            new CommonSettings(admitted.definition()).requireDisabledAsTestIdp();
        }
    }

    /** Judges the party by this instance's trust anchors. Empty for a party that needs none. */
    public Optional<Verdict> verdictOn(SamlParty party, List<byte[]> documents, PartyRule.Lists lists) {
        return rules.stream()
                .flatMap(rule -> rule.verdictOn(party, documents, lists).stream())
                .findFirst();
    }

    /** Everything that {@link #examine} found, after what the rules and the anchors have against it. It admits nothing. */
    public List<Finding> findingsOn(Definition wanted, PartyCheck.Result checked, PartyRule.Lists lists) {
        List<Finding> objections = Finding.anyError(checked.findings())
                ? List.of()
                : objectionsTo(wanted.withDefault(Field.NAME, "unnamed"), checked, lists);
        return Stream.concat(objections.stream(), checked.findings().stream()).toList();
    }

    private List<Finding> objectionsTo(Definition wanted, PartyCheck.Result checked, PartyRule.Lists lists) {
        try {
            Admitted admitted = complete(wanted, checked);
            requireRules(admitted);
            List<Finding> found = new ArrayList<>();
            verdictOn(admitted.party(), admitted.documents(), lists).ifPresent(verdict -> {
                Optional.ofNullable(verdict.refusal())
                        .map(PartyTrust::findingOf)
                        .ifPresent(found::add);
                verdict.failures().forEach(failure -> found.add(Finding.warning("trust-unreachable", failure + ".")));
            });
            return found;
        } catch (Refusal refusal) {
            return List.of(findingOf(refusal));
        } catch (InvalidInput e) {
            return List.of(Finding.error("settings-refused", e.getMessage() + "."));
        }
    }

    private Admitted complete(Definition wanted, PartyCheck.Result checked) {
        Optional<String> country = wanted.kind() == PartyKind.PEER
                ? checked.entities().stream()
                        .flatMap(entity -> entity.nodeCountry().stream())
                        .findFirst()
                : Optional.of(homeCountry);
        Definition definition = country.map(code -> wanted.withDefault(Field.COUNTRY, code))
                .orElse(wanted)
                .with(Field.METADATA, wanted.urls())
                .withDefault(Field.ENABLED, "false");
        return new Admitted(definition, checked.settings().party(definition, checked.entities(), null), checked);
    }

    /** Gives the operator a whole sentence, or a finding, for whatever the step refuses. */
    private static <T> T explained(Definition wanted, List<Finding> warnings, Supplier<T> step) {
        try {
            return step.get();
        } catch (Refusal refusal) {
            throw refused(wanted, refusal, warnings);
        } catch (InvalidInput e) {
            throw new InvalidInput(e.getMessage() + ".", e);
        }
    }

    private static InvalidInput refused(Definition wanted, Refusal refusal, List<Finding> warnings) {
        return InvalidInput.metadataRefused(
                wanted.name(),
                Stream.concat(Stream.of(findingOf(refusal)), warnings.stream()).toList());
    }

    /** A refusal with a cause is a fault of ours, and must not be blamed on the party. */
    private static Finding findingOf(Refusal refusal) {
        if (refusal.getCause() != null) {
            throw new IllegalStateException("A party could not be judged", refusal.getCause());
        }
        return Finding.error(refusal.error().code(), refusal.sentence());
    }
}
