package org.ciconia.saml.trust;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.ciconia.fetch.ByteSource;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.metadata.CacheDuration;

/** Gets the metadata that a definition names, for {@link PartyTrust} to judge. */
public record MetadataLoader(FetchSettings settings, PartyTrust trust) {
    /** @param given reads a source that is not a URL */
    public List<Published> load(Definition wanted, Function<String, Published> given) {
        List<String> sources = wanted.list(Field.METADATA);
        InvalidInput.unless(sources.size() <= 2, "metadata must be one document, or for a peer one for each role");
        InvalidInput.unless(
                wanted.urls().isEmpty() || wanted.urls().equals(sources), "metadata must be all URLs or all documents");
        return wanted.urls().isEmpty() ? sources.stream().map(given).toList() : fetchAll(wanted);
    }

    public List<Published> fetchAll(Definition wanted) {
        return wanted.urls().stream().map(url -> fetch(url, wanted)).toList();
    }

    /** For a party in the settings. Only there may a source be a file, so that no caller of the API can read the server's files. */
    public List<Published> loadDeclared(Definition wanted) {
        return load(wanted, file -> {
            try {
                return Published.read(ByteSource.of(Path.of(file)), wanted);
            } catch (IOException | InvalidPathException e) {
                throw new InvalidInput("The party " + wanted.name() + ": cannot read " + e + ".", e);
            }
        });
    }

    /** The settings may name the signer's file in place of its certificate. */
    public static Definition withSignerRead(Definition declared) {
        return declared.with(Field.SIGNER, declared.each(Field.SIGNER, signer -> {
            try {
                return signer.startsWith("-----")
                        ? signer
                        : Certificates.pem(Certificates.decode(Files.readAllBytes(Path.of(signer))))
                                .strip();
            } catch (IOException | InvalidPathException e) {
                throw new InvalidInput("cannot read " + e, e);
            }
        }));
    }

    /** The result changes whenever a metadata file of these parties is replaced. */
    public static List<Long> filesChangedAt(List<Definition> declared) {
        return declared.stream()
                .flatMap(party -> party.list(Field.METADATA).stream())
                .map(file -> new File(file).lastModified())
                .toList();
    }

    /** When to fetch these documents again. */
    public Instant nextFetchOf(List<byte[]> documents) {
        return settings.nextAfterSuccess(
                trust.clock().instant(),
                PartyCheck.entitiesIn(documents).stream()
                        .flatMap(entity -> entity.validUntil().stream())
                        .min(Comparator.naturalOrder()),
                CacheDuration.shortestIn(documents));
    }

    /** When to try again if a fetch that begins now fails. */
    public Instant nextRetry() {
        return settings.nextAfterFailure(trust.clock().instant());
    }

    private Published fetch(String url, Definition wanted) {
        trust.requireSafeUrl(url, wanted);
        try {
            return Published.fetch(settings.network(), url, wanted);
        } catch (IOException e) {
            throw InvalidInput.metadataRefused(
                    wanted.text(Field.NAME).orElse("unnamed"),
                    List.of(Finding.error("metadata-unreachable", String.valueOf(e.getMessage()))));
        }
    }
}
