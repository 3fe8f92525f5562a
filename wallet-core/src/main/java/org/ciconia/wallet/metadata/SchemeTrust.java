package org.ciconia.wallet.metadata;

import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.ciconia.fetch.Fetcher;
import org.ciconia.fetch.Network;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.oidc.metadata.Addresses;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.wallet.party.WalletScheme;
import org.jspecify.annotations.Nullable;

/**
 * The one place that decides whether a wallet scheme is trusted. It asks, in this order:
 *
 * <ol>
 *   <li>Do its settings have a meaning for a wallet?
 *   <li>Does its document come by a safe way?
 *   <li>Is that sound, and has it an anchor that has not expired?
 *   <li>Does it pass this server's own rule?
 *   <li>Is it a real scheme?
 * </ol>
 *
 * A scheme may be registered before the node has its access certificate.
 */
public record SchemeTrust(Server server, Vocabulary vocabulary, Clock clock) {
    /**
     * What depends on who is asking.
     *
     * @param country the default of each party; absent, like the keys, where no node is at hand
     * @param rule throws {@link InvalidInput} with a message that names the party
     */
    public record Server(
            @Nullable String country,
            boolean demo,
            boolean allowTestIdps,
            @Nullable Keys keys,
            Consumer<Party> rule) {}

    /** @param document absent if it is not sound */
    public record Examined(List<Finding> findings, @Nullable SchemeDocument document) {}

    /** @param definition as it is stored: with its country, and only the URL of its document */
    public record Admitted(Definition definition, WalletScheme party, SchemeDocument document) {}

    /** For a command that has no node at hand, and so none of its rules and keys. */
    public static SchemeTrust withoutNode(Clock clock) {
        return new SchemeTrust(new Server(null, false, true, null, party -> {}), Vocabulary.STANDARD, clock);
    }

    /** The one source of its document. */
    public String sourceOf(Definition wanted) {
        requireSoundSettings(wanted);
        List<String> sources = wanted.list(Field.METADATA);
        InvalidInput.unless(sources.size() == 1, "metadata must be one document or one URL, not " + sources.size());
        return sources.get(0);
    }

    /** @throws InvalidInput with a finding, if it cannot be fetched */
    public byte[] fetch(Definition wanted, Network network) {
        URI url = Addresses.endpoint("metadata", sourceOf(wanted), server.demo());
        try {
            return new Fetcher(network).get(url, JsonDocument.MOST_BYTES);
        } catch (IOException e) {
            throw InvalidInput.metadataRefused(
                    wanted.text(Field.NAME).orElse("unnamed"),
                    List.of(Finding.error(
                            "metadata-unreachable", "Cannot fetch " + url + ": " + e.getMessage() + ".")));
        }
    }

    public Admitted admit(Definition wanted, byte[] document) {
        Admitted admitted = admitAtStart(wanted, document);
        List<Finding> expired =
                new ExpiryCheck(clock.instant()).ofAnchors(admitted.party().issuers());
        if (Finding.anyError(expired)) {
            throw InvalidInput.metadataRefused(wanted.name(), expired);
        }
        return admitted;
    }

    /** An anchor that has expired since must not keep the node from starting. Logins under it are refused. */
    public Admitted admitAtStart(Definition wanted, byte[] document) {
        try {
            Examined examined = InvalidInput.about("The party " + wanted.name(), () -> read(wanted, document));
            if (examined.document() == null) {
                throw InvalidInput.metadataRefused(wanted.name(), examined.findings());
            }
            Admitted admitted = complete(wanted, examined.document());
            if (admitted.document().isTest() && !server.demo() && !server.allowTestIdps()) {
                new CommonSettings(admitted.definition()).requireDisabledAsTestIdp();
            }
            return admitted;
        } catch (InvalidInput e) {
            throw e.findings().isEmpty() ? new InvalidInput(e.getMessage() + ".", e) : e;
        }
    }

    /** Everything that can be found without the network. It admits nothing. */
    public Examined examine(Definition wanted, byte[] document) {
        Examined examined = read(wanted, document);
        List<Finding> findings = new ArrayList<>(examined.findings());
        ExpiryCheck expiry = new ExpiryCheck(clock.instant());
        if (examined.document() != null) {
            findings.addAll(expiry.ofAnchors(examined.document().issuers()));
            try {
                complete(wanted.withDefault(Field.NAME, "unnamed"), examined.document());
            } catch (InvalidInput e) {
                findings.add(0, Finding.error("settings-refused", e.getMessage() + "."));
            }
        }
        expiry.ofRegistration(wanted.text(Field.REGISTRATION_CERTIFICATE).orElse(null))
                .ifPresent(findings::add);
        if (server.keys() != null) {
            expiry.ofAccess(server.keys().current().access()).ifPresent(findings::add);
        }
        findings.sort(Comparator.comparing(finding -> !finding.blocksLogins()));
        return new Examined(findings, examined.document());
    }

    private Examined read(Definition wanted, byte[] document) {
        requireSoundSettings(wanted);
        SchemeDocument scheme;
        try {
            scheme = SchemeDocument.parse(document);
        } catch (InvalidInput e) {
            return new Examined(List.of(Finding.error(SchemeCheck.INVALID, e.getMessage() + ".")), null);
        }
        List<Finding> findings = new SchemeCheck(scheme, wanted, this).findings();
        return new Examined(findings, Finding.anyError(findings) ? null : scheme);
    }

    private void requireSoundSettings(Definition wanted) {
        CommonSettings common = new CommonSettings(wanted);
        common.requireOnlyThoseThatApply();
        common.policy(vocabulary);
        wanted.text(Field.COUNTRY).ifPresent(given -> common.country());
        for (AttributeRule rule : SchemeDocument.mappingIn(wanted, vocabulary).rules()) {
            InvalidInput.unless(
                    !rule.attribute().isLegal() && !rule.attribute().isOfRepresentative(),
                    "attributes: a PID is about its holder alone, so it cannot supply "
                            + rule.attribute().key());
        }
        wanted.list(Field.REGISTRATION_CERTIFICATE).forEach(RegistrationCertificates::endOf);
    }

    private Admitted complete(Definition wanted, SchemeDocument document) {
        Definition definition = wanted.withDefault(Field.COUNTRY, server.country() == null ? "EU" : server.country())
                .with(Field.METADATA, wanted.urls())
                .withDefault(Field.ENABLED, "false");
        WalletScheme party = InvalidInput.about(
                "The party " + wanted.name(), () -> document.party(definition, document.id(), vocabulary));
        new CommonSettings(definition).requireOtherLevelsInNonNotified();
        server.rule().accept(party);
        return new Admitted(definition, party, document);
    }
}
