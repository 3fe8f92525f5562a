package org.ciconia.fetch;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A document that may be too large for the heap, and that can be read more than once. */
public record ByteSource(long size, Opener opener) {
    public static final int MOST_BYTES = 256 << 20;

    public interface Opener {
        InputStream open() throws IOException;
    }

    public static ByteSource of(byte[] document) {
        return new ByteSource(document.length, () -> new ByteArrayInputStream(document));
    }

    public static ByteSource of(Path file) throws IOException {
        return new ByteSource(Files.size(file), () -> Files.newInputStream(file));
    }

    public InputStream open() throws IOException {
        return opener.open();
    }
}
