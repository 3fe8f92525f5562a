package org.ciconia.node.trust;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What files hold now. One that is unreadable, perhaps because it is half written, keeps its last good content. */
final class WatchedFiles<T> {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedFiles.class);

    private final Function<Path, T> reader;
    private final Map<File, Seen<T>> seen = new HashMap<>();

    private record Seen<T>(List<?> stamp, @Nullable T content, String error) {}

    WatchedFiles(Function<Path, T> reader) {
        this.reader = reader;
    }

    /** @throws Refusal if the file has never been readable */
    synchronized T read(File file) {
        List<?> stamp = stampOf(file);
        Seen<T> last = seen.get(file);
        if (last == null || !last.stamp().equals(stamp)) {
            try {
                last = new Seen<>(stamp, reader.apply(file.toPath()), "");
            } catch (RuntimeException e) {
                LOG.error("Cannot use {}, and any last good content stays. {}", file, Refusal.oneLine(e.getMessage()));
                last = new Seen<>(stamp, last == null ? null : last.content(), String.valueOf(e.getMessage()));
            }
            seen.put(file, last);
        }
        T content = last.content();
        if (content == null) {
            throw new Refusal(ErrorCode.METADATA_NOT_TRUSTED, "a usable " + file, last.error());
        }
        return content;
    }

    /** A sentence for each file that is still there, and was unusable when it was last read. */
    synchronized List<String> troubles() {
        return seen.entrySet().stream()
                .filter(file ->
                        !file.getValue().error().isEmpty() && file.getKey().exists())
                .map(file -> "Cannot use " + file.getKey() + ": "
                        + Refusal.oneLine(file.getValue().error()) + ".")
                .sorted()
                .toList();
    }

    private static List<?> stampOf(File file) {
        try {
            BasicFileAttributes now = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
            return Arrays.asList(now.lastModifiedTime(), now.size(), now.fileKey(), file.canRead());
        } catch (IOException e) {
            return List.of();
        }
    }
}
