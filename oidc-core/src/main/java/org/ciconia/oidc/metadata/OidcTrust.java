package org.ciconia.oidc.metadata;

import com.nimbusds.jose.JWSAlgorithm;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.fetch.Fetcher;
import org.ciconia.fetch.Network;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy;
import org.ciconia.identity.party.SecretSettings;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.oidc.keys.TokenKeys;
import org.jspecify.annotations.Nullable;

/**
 * The one place that decides whether a client or an OpenID provider is trusted. It asks, in this order:
 *
 * <ol>
 *   <li>Do its settings have a meaning in OpenID Connect?
 *   <li>Does its metadata come by a safe way?
 *   <li>Is that sound, and can we honour all that it asks for?
 *   <li>Does it pass this server's own rule?
 *   <li>Is it a real IdP?
 * </ol>
 */
public record OidcTrust(Server server, Vocabulary vocabulary) {
    /**
     * What depends on who is asking.
     *
     * @param country the default of each party
     * @param algorithms those for which it has a signing key
     * @param rule throws {@link InvalidInput} with a message that names the party
     */
    public record Server(
            String country,
            boolean demo,
            boolean allowTestIdps,
            Supplier<List<JWSAlgorithm>> algorithms,
            SecretSettings secrets,
            Consumer<Party> rule) {}

    /** @param metadata absent if there is an error among the findings */
    public record Examined(List<Finding> findings, @Nullable OidcMetadata metadata) {}

    /**
     * @param definition as it is stored: with its country, its secret sealed, and only the URL of its metadata
     * @param aboutDropped the findings on what is not stored of the metadata
     */
    public record Admitted(Definition definition, Party party, OidcMetadata metadata, List<Finding> aboutDropped) {}

    /** For a command that has no node at hand, and so none of its rules and keys. */
    public static OidcTrust withoutNode() {
        return new OidcTrust(
                new Server(
                        "EU",
                        false,
                        true,
                        () -> TokenKeys.ALGORITHMS,
                        new SecretSettings(Crypto.randomToken()),
                        party -> {}),
                Vocabulary.STANDARD);
    }

    /**
     * Seals a secret that was typed into a form. If the source names no issuer, it opens for none and is asked for again.
     *
     * @param source an issuer's URL, or its document
     */
    public String sealedForDraft(String secret, String source) {
        String issuer;
        try {
            issuer = WebUrls.looksLikeOne(source)
                    ? source
                    : JsonDocument.parse(source.getBytes(StandardCharsets.UTF_8))
                            .required("issuer");
        } catch (InvalidInput e) {
            issuer = "";
        }
        return server.secrets().seal(secret, ProviderMetadata.issuerOf(issuer));
    }

    /** The one source of its metadata. */
    public String sourceOf(Definition wanted) {
        requireSoundSettings(wanted);
        List<String> sources = wanted.list(Field.METADATA);
        InvalidInput.unless(sources.size() == 1, "metadata must be one document or one URL, not " + sources.size());
        return sources.get(0);
    }

    /** @throws InvalidInput with a finding, if it cannot be fetched */
    public byte[] fetch(Definition wanted, Network network) {
        String given = sourceOf(wanted);
        Addresses.endpoint("metadata", given, server.demo());
        String url = wanted.kind() == PartyKind.IDP ? ProviderMetadata.documentUrl(given) : given;
        try {
            return new Fetcher(network).get(URI.create(url), JsonDocument.MOST_BYTES);
        } catch (IOException e) {
            throw InvalidInput.metadataRefused(
                    wanted.text(Field.NAME).orElse("unnamed"),
                    List.of(Finding.error(
                            "metadata-unreachable", "Cannot fetch " + url + ": " + e.getMessage() + ".")));
        }
    }

    public Admitted admit(Definition wanted, byte[] document) {
        try {
            Examined examined = InvalidInput.about("The party " + wanted.name(), () -> read(wanted, document));
            if (examined.metadata() != null) {
                Admitted admitted = complete(wanted, examined.metadata(), examined.findings());
                if (admitted.metadata() instanceof ProviderMetadata provider
                        && provider.isTest()
                        && !server.demo()
                        && !server.allowTestIdps()) {
                    new CommonSettings(admitted.definition()).requireDisabledAsTestIdp();
                }
                return admitted;
            }
            throw InvalidInput.metadataRefused(wanted.name(), examined.findings());
        } catch (InvalidInput e) {
            throw e.findings().isEmpty() ? new InvalidInput(e.getMessage() + ".", e) : e;
        }
    }

    /** Everything that can be found without the network. It admits nothing. */
    public Examined examine(Definition wanted, byte[] document) {
        Examined examined = read(wanted, document);
        try {
            if (examined.metadata() != null) {
                complete(wanted.withDefault(Field.NAME, "unnamed"), examined.metadata(), examined.findings());
            }
            return examined;
        } catch (InvalidInput e) {
            return new Examined(
                    Stream.concat(
                                    Stream.of(Finding.error("settings-refused", e.getMessage() + ".")),
                                    examined.findings().stream())
                            .toList(),
                    null);
        }
    }

    private Examined read(Definition wanted, byte[] document) {
        requireSoundSettings(wanted);
        OidcMetadata metadata;
        try {
            metadata = OidcMetadata.of(wanted.kind(), JsonDocument.parse(document));
        } catch (InvalidInput e) {
            return new Examined(
                    List.of(Finding.error(
                            wanted.kind() == PartyKind.SP ? "client-invalid" : "discovery-invalid",
                            e.getMessage() + ".")),
                    null);
        }
        List<Finding> findings = metadata.findings(wanted, this);
        return new Examined(findings, Finding.anyError(findings) ? null : metadata);
    }

    private void requireSoundSettings(Definition wanted) {
        CommonSettings common = new CommonSettings(wanted);
        common.requireOnlyThoseThatApply();
        common.policy(vocabulary);
        InvalidInput.unless(
                !wanted.list(Field.IDENTIFIER).contains(Policy.ReleasePolicy.SHARED),
                "identifier must be pairwise for an OpenID Connect client");
        ProviderMetadata.scopesIn(wanted);
        ProviderMetadata.mappingIn(wanted, vocabulary);
        InvalidInput.unless(
                wanted.list(Field.CLIENT_ID).stream().allMatch(id -> id.matches("[ -~]+")),
                "client-id must be ASCII, on one line");
        for (String secret : wanted.list(Field.CLIENT_SECRET)) {

            InvalidInput.unless(DisplayNames.isPlain(secret), "client-secret must be one line of plain text, in UTF-8");
        }
    }

    private String sealedFor(OidcMetadata provider, String secret) {
        String issuer = ProviderMetadata.issuerOf(provider.id());
        InvalidInput.unless(
                server.secrets().open(secret, issuer).isPresent(),
                "client-secret was sealed by another node, or for another issuer. Give the secret again");
        return server.secrets().seal(secret, issuer);
    }

    /** A callback of its own is stored as a setting, so that it stays if the provider starts to advertise {@code iss}. */
    private static Definition withDefaultsOf(OidcMetadata metadata, Definition settings) {
        if (metadata instanceof ProviderMetadata provider) {
            return provider.advertisesIss() ? settings : settings.withDefault(Field.OWN_CALLBACK, "true");
        }
        return settings.withDefault(Field.IDENTIFIER, Policy.ReleasePolicy.PAIRWISE);
    }

    private Admitted complete(Definition wanted, OidcMetadata metadata, List<Finding> findings) {
        Definition stored = wanted.withDefault(Field.COUNTRY, server.country())
                .with(Field.METADATA, wanted.urls())
                .withDefault(Field.ENABLED, "false")
                .withSecrets((field, secret) -> sealedFor(metadata, secret));
        Definition definition = withDefaultsOf(metadata, stored);
        Party party =
                InvalidInput.about("The party " + wanted.name(), () -> metadata.party(definition, metadata.id(), this));
        new CommonSettings(definition).requireOtherLevelsInNonNotified();
        server.rule().accept(party);
        return new Admitted(
                definition,
                party,
                metadata,
                findings.stream()
                        .filter(found -> found.code().equals(ClientCheck.UNUSED))
                        .toList());
    }
}
