package org.ciconia.web.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.ciconia.saml.fetch.Fetcher;
import org.ciconia.saml.inspect.Finding;
import org.ciconia.saml.metadata.WebUrls;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.stereotype.Component;

/** Turns what an administrator gave as metadata into documents. */
@Component
record Sources(FetchSettings settings, ServerSettings server) {

    List<byte[]> read(Definition definition) {
        List<String> sources = definition.list(Field.METADATA);
        Settings.check(sources.size() <= 2, "metadata must be one document, or for a peer one for each role");
        Settings.check(
                sources.stream().map(WebUrls::looksLikeOne).distinct().count() <= 1,
                "metadata must be all URLs or all documents");
        return sources.stream()
                .map(source -> WebUrls.looksLikeOne(source) ? fetch(source, definition) : decode(source))
                .toList();
    }

    private byte[] fetch(String url, Definition definition) {
        Settings.check(
                url.startsWith("https://")
                        || server.demo()
                        || definition.text(Field.SIGNER).isPresent(),
                "metadata from an http URL needs a signer, or anyone on the way could replace the party's keys");
        try {
            return new Fetcher(settings.network()).fetch(url);
        } catch (IOException e) {
            throw new Rejection(
                    definition.name(), List.of(Finding.error("metadata-unreachable", String.valueOf(e.getMessage()))));
        }
    }

    private static byte[] decode(String source) {
        // Once it is text, the encoding that its declaration names no longer applies.
        String text = source.replaceFirst("^\\uFEFF?\\s*(<\\?xml\\s[^>]*>)?\\s*", "");
        try {
            return text.startsWith("<")
                    ? text.getBytes(UTF_8)
                    : Base64.getDecoder().decode(text.replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "metadata must be XML, its base64, or a URL that begins with https://", e);
        }
    }
}
