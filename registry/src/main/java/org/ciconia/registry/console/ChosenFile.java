package org.ciconia.registry.console;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.protocol.Protocols;
import org.jspecify.annotations.Nullable;
import org.springframework.web.multipart.MultipartFile;

/**
 * A file that was chosen in a form. A browser forgets it once the form is sent, so the draft keeps it.
 *
 * @param content absent if it was too large to keep, or is no longer kept
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record ChosenFile(String name, byte @Nullable [] content) {
    /** For all the files of one form. */
    static final int MOST_BYTES = 4 << 20;

    private static final int LONGEST_NAME = 200;

    static ChosenFile of(MultipartFile upload, boolean withContent) {
        String name = Objects.toString(upload.getOriginalFilename(), "");
        try {
            return new ChosenFile(
                    name.substring(0, Math.min(name.length(), LONGEST_NAME)), withContent ? upload.getBytes() : null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ChosenFile withoutSecrets(Protocols protocols) {
        return content == null ? this : new ChosenFile(name, protocols.withoutSecrets(content));
    }

    /** Saving without it would keep the old metadata, while the administrator believes that it was replaced. */
    ByteSource source() {
        if (content == null) {
            throw new InvalidInput(
                    "Choose " + name + " again, or untick it. A file is kept only up to 4 MiB, and for a day.");
        }
        return ByteSource.of(content);
    }
}
