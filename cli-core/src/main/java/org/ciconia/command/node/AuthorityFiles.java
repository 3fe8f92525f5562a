package org.ciconia.command.node;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Pem;
import org.jspecify.annotations.Nullable;

/** Where the key of a node's authority is kept: never in the folder that the node runs from, and never in git. */
public record AuthorityFiles(NodeFolder node) {
    private static final String GITIGNORE = ".gitignore";

    /** This folder lies beside the node's, and holds the key until the operator takes it offline. */
    public Path usualFolder() {
        Path root = real(node.root());
        return root.resolveSibling(root.getFileName() + "-authority");
    }

    /** @param given absent for a free name in the usual folder */
    Path store(Credential authority, @Nullable Path given) {
        Path file = given == null ? freeName() : given.toAbsolutePath();
        if (real(file).startsWith(real(node.root()))) {
            throw new CommandFailure(file + " is inside " + node.root() + ", which the node runs from."
                    + " Name a place outside it with --authority.");
        }
        if (Files.exists(file, NOFOLLOW_LINKS)) {
            throw new CommandFailure(file + " exists, and is never overwritten. Name a new file with --authority.");
        }
        try {
            if (given == null) {
                makeUsualFolder();
            } else {
                keepOutOfGit(file);
            }
            // This fails if another command has just taken the name.
            authority.write(Files.createFile(file));
            return file;
        } catch (IOException | UncheckedIOException e) {
            throw new CommandFailure(
                    "cannot write the authority's key to " + file + ": " + e + ". Name another file with --authority.",
                    e);
        }
    }

    /** The key of this node's anchor, if it is still in the usual folder. An earlier node's may lie beside it. */
    public Optional<Path> find() {
        if (Files.notExists(node.anchor()) || !Files.isDirectory(usualFolder())) {
            return Optional.empty();
        }
        List<X509Certificate> anchors = Pem.certificates(node.anchor());
        try (Stream<Path> files = Files.list(usualFolder())) {
            return files.filter(file -> file.toString().endsWith(".pem") && Files.isReadable(file))
                    .filter(file -> Pem.certificates(file).stream().anyMatch(anchors::contains))
                    .filter(file -> !Pem.keys(file).isEmpty())
                    .findFirst();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The first release left the key among the node's own. It moves only within one file system, since what lies beside
     * a container's volume does not last.
     *
     * @return what the operator must be told, if the key was there
     */
    public Optional<String> moveOutOfTheNode() {
        Path old = node.keys().authority();
        if (!Files.isRegularFile(old, NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        try {
            makeUsualFolder();
            return Optional.of("Moved the authority's key from " + old + " to "
                    + Files.move(old, freeName(), ATOMIC_MOVE) + ". " + takeItOffline());
        } catch (IOException e) {
            // Another instance may have been quicker.
            return Optional.of(old)
                    .filter(Files::exists)
                    .map(still -> "The authority's key is still in " + still + ", as it cannot be moved to "
                            + usualFolder() + ". " + takeItOffline());
        }
    }

    public static String takeItOffline() {
        return "Take it offline, and keep it: the node does not need it, and whoever has it can speak for your country.";
    }

    /** Makes the file's folder. In a git checkout, also names the file in that folder's .gitignore. */
    public static void keepOutOfGit(Path file) throws IOException {
        Path folder = real(
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent())));
        if (Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .anyMatch(up -> Files.exists(up.resolve(".git")))) {
            ignore(folder, "/" + String.valueOf(file.getFileName()).replaceAll("[\\\\*?\\[ ]", "\\\\$0"));
        }
    }

    /** The folder gets a .gitignore at once, since a git checkout may be made around it later. */
    private void makeUsualFolder() throws IOException {
        ignore(Files.createDirectories(usualFolder()), "*");
    }

    private static void ignore(Path folder, String pattern) throws IOException {
        Path file = folder.resolve(GITIGNORE);
        String before = Files.exists(file) ? Files.readString(file) : "";
        if (before.lines().noneMatch(pattern::equals)) {
            Files.writeString(
                    file,
                    (before.isEmpty() || before.endsWith("\n") ? "" : "\n") + pattern + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
    }

    private Path freeName() {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(
                        number -> usualFolder().resolve(number == 1 ? "authority.pem" : "authority-" + number + ".pem"))
                .filter(file -> !Files.exists(file, NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
    }

    /** Follows symbolic links as far as the path exists. */
    private static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException e) {
            return real(requireNonNull(absolute.getParent()))
                    .resolve(absolute.getFileName())
                    .normalize();
        }
    }
}
