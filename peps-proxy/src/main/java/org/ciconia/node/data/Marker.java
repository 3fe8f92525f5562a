package org.ciconia.node.data;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto.Hmac;
import org.ciconia.identity.crypto.SecretFiles;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that says that this node has had a database.
 *
 * @param places where it may be, the best first
 */
public record Marker(List<Path> places) {
    private static final Logger LOG = LoggerFactory.getLogger(Marker.class);

    /** The marker stands beside the identifier secret if it can, so that it is copied with the keys. Demos may share keys. */
    public static Marker of(Storage storage) {
        Path secret = storage.identifierSecret().toPath().toAbsolutePath();
        // The demo can switch between SQLite and PostgreSQL, so it has a marker for each.
        String kind = storage.demo() && storage.sqlite().isEmpty() ? "demo on PostgreSQL" : "";
        String name = "had-database-"
                + new Hmac(SecretFiles.read(secret))
                        .hex(List.of("marker", kind))
                        .substring(0, 8);
        return new Marker(Stream.of(
                        Stream.of(secret.resolveSibling(name)).filter(place -> !storage.demo()),
                        storage.namedFile().stream().map(file -> file.resolveSibling(name)),
                        Stream.of(Path.of(name).toAbsolutePath()))
                .flatMap(place -> place)
                .distinct()
                .toList());
    }

    public boolean exists() {
        return places.stream().anyMatch(Files::exists);
    }

    /** If the folder is read-only, the node runs without a marker. */
    public void leave() {
        if (!exists() && places.stream().noneMatch(Marker::write)) {
            LOG.warn(
                    "The node's folder is read-only, so it would not notice the loss of its database. Add an empty file {}",
                    places.get(0));
        }
    }

    private static boolean write(Path place) {
        try {
            SecretFiles.write(place, "This node has had a database, and will not start without it.\n");
            return true;
        } catch (UncheckedIOException e) {
            return false;
        }
    }
}
