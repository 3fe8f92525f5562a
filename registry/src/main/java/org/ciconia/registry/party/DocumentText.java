package org.ciconia.registry.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.Base64;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/** Turns metadata that was given as text, which is XML, JSON or base64, into the document's bytes, piece by piece. */
public final class DocumentText extends Writer {
    private final OutputStream document;
    private final @Nullable Writer plain;
    private final byte[] base64 = new byte[16 << 10];
    private int filled;

    /** @param beginning enough of the text to tell which it is */
    public DocumentText(String beginning, OutputStream document) throws IOException {
        // Once it is text, the encoding that its declaration names no longer applies.
        String text = beginning.stripLeading().replaceFirst("^\\uFEFF?\\s*(<\\?xml\\s[^>]*>)?\\s*", "");
        this.document = document;
        // PEM is no metadata. It is passed on so that the protocol can say what to give instead.
        this.plain = text.startsWith("<") || text.startsWith("{") || text.startsWith("-----BEGIN ")
                ? new OutputStreamWriter(document, UTF_8)
                : null;
        write(text);
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        if (plain != null) {
            plain.write(text, offset, length);
            return;
        }
        for (int i = offset; i < offset + length; i++) {
            if (!Character.isWhitespace(text[i])) {
                // No character beyond ASCII may pass for a letter of base64.
                base64[filled++] = (byte) Math.min(text[i], 127);
                if (filled == base64.length) {
                    decode();
                }
            }
        }
    }

    @Override
    public void flush() throws IOException {
        if (plain != null) {
            plain.flush();
        }
    }

    /** Writes what is left. The document stays open. */
    @Override
    public void close() throws IOException {
        flush();
        decode();
    }

    private void decode() throws IOException {
        try {
            document.write(Base64.getDecoder().decode(Arrays.copyOf(base64, filled)));
            filled = 0;
        } catch (IllegalArgumentException e) {
            throw new InvalidInput("metadata must be XML, JSON, its base64, or a URL that begins with https://", e);
        }
    }
}
