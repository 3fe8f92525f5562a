package org.ciconia.saml.aggregate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.ciconia.fetch.ByteSource;
import org.ciconia.fetch.Fetcher;
import org.ciconia.fetch.Network;
import org.ciconia.fetch.Spool;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** Metadata as its party published it, or as much of it as is needed. It is small, whatever the size of its source. */
public sealed interface Published permits Published.Whole, Published.Stored, Published.Refused, Excerpt {

    /** @throws Refusal if it is not XML within the limits */
    Xml root();

    /** @param parsed what {@link #root} gave */
    default void verify(Xml parsed, Trust trust) {
        XmlSignatures.verify(parsed, trust);
    }

    static List<Published> whole(List<byte[]> documents) {
        return documents.stream().<Published>map(Whole::new).toList();
    }

    /** For copies that were stored without their findings. */
    static List<Published> stored(List<byte[]> documents) {
        return documents.stream()
                .<Published>map(document -> new Stored(document, null))
                .toList();
    }

    static Published fetch(Network network, String url, Definition definition) throws IOException {
        try (Spool spool = new Spool(ByteSource.MOST_BYTES)) {
            new Fetcher(network).download(url, spool);
            return read(spool.source(), definition);
        }
    }

    /** What is wrong with the document is kept for the checks to report. */
    static Published read(ByteSource source, Definition definition) throws IOException {
        try {
            // What is too large is refused unread.
            if (source.size() <= ByteSource.MOST_BYTES) {
                refuseJson(source);
            }
            return Reading.of(source, Wanted.by(definition));
        } catch (Refusal refusal) {
            return new Refused(refusal);
        }
    }

    private static void refuseJson(ByteSource source) throws IOException {
        try (InputStream in = source.open()) {
            String start = new String(in.readNBytes(256), StandardCharsets.ISO_8859_1);
            // A byte order mark and the zero bytes of UTF-16 are skipped with the white space.
            if (start.matches("(?s)[^!-~]*[{].*")) {
                // A scheme's other members are short, so its issuers begin early.
                boolean scheme = (start + new String(in.readNBytes(8192), StandardCharsets.ISO_8859_1))
                        .replace("\0", "")
                        .contains("\"issuers\"");
                throw new Refusal(
                        ErrorCode.METADATA_INVALID,
                        "SAML metadata",
                        scheme
                                ? "JSON. For a wallet scheme, add --profile wallet"
                                : "JSON. For a party that speaks OpenID Connect, add --profile oidc");
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Whole(byte[] document) implements Published {
        @Override
        public Xml root() {
            return MetadataReader.GATE.document(document);
        }
    }

    /**
     * Our own copy of one entity. Its signature was verified before it was stored, and may not have survived the picking.
     *
     * @param asPublished what was found in the document that it came from; absent if that was not kept
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Stored(byte[] document, @Nullable List<Finding> asPublished) implements Published {
        @Override
        public Xml root() {
            return MetadataReader.GATE.document(document);
        }
    }

    record Refused(Refusal refusal) implements Published {
        @Override
        public Xml root() {
            throw refusal;
        }
    }
}
