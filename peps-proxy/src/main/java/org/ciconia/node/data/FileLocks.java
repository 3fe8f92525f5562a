package org.ciconia.node.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.ciconia.identity.problem.InvalidInput;

/** The operating system's locks, each on one byte of an empty file beside the SQLite database. */
final class FileLocks implements Locks {
    private final FileChannel channel;

    FileLocks(Path database) {
        Path file = Storage.beside(database, "-lock");
        try {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            OwnerOnly.createIfAbsent(file, database);
            channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new InvalidInput("The folder of " + database + " must be writable: " + e, e);
        }
    }

    @Override
    public boolean take(String name, boolean shared) {
        try {
            return channel.tryLock(Locks.numberOf(name), 1, shared) != null;
        } catch (OverlappingFileLockException e) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
