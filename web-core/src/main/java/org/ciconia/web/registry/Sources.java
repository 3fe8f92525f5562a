package org.ciconia.web.registry;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ciconia.fetch.ByteSource;
import org.ciconia.fetch.Spool;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.stereotype.Component;

/** Turns what an administrator gave as metadata into documents. */
@Component
record Sources(FetchSettings settings, ServerSettings server, Uploads uploads) {

    List<Published> read(Definition definition) {
        List<String> sources = definition.list(Field.METADATA);
        Settings.check(sources.size() <= 2, "metadata must be one document, or for a peer one for each role");
        Settings.check(
                sources.stream().map(WebUrls::looksLikeOne).distinct().count() <= 1,
                "metadata must be all URLs or all documents");
        return sources.stream()
                .map(source -> WebUrls.looksLikeOne(source) ? fetch(source, definition) : given(source, definition))
                .toList();
    }

    private Published fetch(String url, Definition definition) {
        Settings.check(
                url.startsWith("https://")
                        || server.demo()
                        || definition.text(Field.SIGNER).isPresent(),
                "metadata from an http URL needs a signer, or anyone on the way could replace the party's keys");
        try {
            return Published.fetch(settings.network(), url, definition);
        } catch (IOException e) {
            throw new Rejection(
                    definition.name(), List.of(Finding.error("metadata-unreachable", String.valueOf(e.getMessage()))));
        }
    }

    /** Only the settings may name a file. */
    static Published file(String path, Definition definition) {
        try {
            return Published.read(ByteSource.of(Path.of(path)), definition);
        } catch (IOException e) {
            throw new InvalidInput("cannot read " + e, e);
        }
    }

    private Published given(String text, Definition definition) {
        try (Spool spool = new Spool(ByteSource.MOST_BYTES)) {
            Optional<ByteSource> uploaded = uploads.find(text);
            if (uploaded.isEmpty()) {
                new DocumentText(text, spool).close();
            }
            return Published.read(uploaded.orElseGet(spool::source), definition);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
