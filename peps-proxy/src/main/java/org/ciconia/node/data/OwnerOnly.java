package org.ciconia.node.data;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Files that only their owner can read from their first moment, and that appear whole or not at all. */
public final class OwnerOnly {
    private OwnerOnly() {}

    public static Path draftFor(Path file) throws IOException {
        Path draft = Files.createTempFile(folderOf(file), file.getFileName() + ".", ".draft");
        draft.toFile().deleteOnExit();
        return draft;
    }

    /** Once this returns, the file outlasts a power cut. */
    public static void publish(Path draft, Path file) throws IOException {
        try (FileChannel content = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            content.force(true);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        if (isPosix(file)) {
            try (FileChannel folder = FileChannel.open(folderOf(file))) {
                folder.force(true);
            }
        }
    }

    public static void createIfAbsent(Path file, Path database) throws IOException {
        try {
            if (isPosix(file)) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            } else {
                Files.createFile(file);
            }
        } catch (FileAlreadyExistsException e) {
            return;
        }
        giveToOwnerOf(database, file);
    }

    /** A file that root creates must stay readable for the user who runs the node. */
    public static void giveToOwnerOf(Path database, Path file) throws IOException {
        if ("root".equals(System.getProperty("user.name"))) {
            Files.setOwner(file, Files.getOwner(Files.exists(database) ? database : folderOf(database)));
        }
    }

    private static boolean isPosix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
