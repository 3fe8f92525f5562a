package org.ciconia.command;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.ciconia.common.Programs;

/** A folder that holds each build of a server as plain jars. */
record UnpackedJars(Path cache) {
    /** Holds the size of all the jars of a copy. */
    static final String SIZE = "size";

    /** Returns the jar to run. */
    Path of(Path jar) throws IOException {
        String name = String.valueOf(jar.getFileName());
        Path folder = cache.resolve(name.replace("app.jar", "") + checksumOf(jar));
        if (Files.exists(folder) && !isWhole(folder)) {
            Programs.deleteTree(folder);
        }
        if (Files.notExists(folder)) {
            Files.createDirectories(cache);
            removeUnused();
            Path draft = Files.createTempDirectory(cache, "draft");
            try {
                unpack(jar, draft, folder);
            } finally {
                if (Files.exists(draft)) {
                    Programs.deleteTree(draft);
                }
            }
        }
        Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
        return folder.resolve(name);
    }

    void removeUnused() throws IOException {
        long limit = Instant.now().minus(Duration.ofDays(2)).toEpochMilli();
        try (Stream<Path> builds = Files.list(cache)) {
            for (Path old : builds.filter(build -> build.toFile().lastModified() < limit && !isRunning(build))
                    .toList()) {
                Programs.deleteTree(old);
            }
        }
    }

    /** The jars of two releases may bear the same time. */
    private static String checksumOf(Path jar) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(jar), new CRC32())) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return size + "-" + Long.toHexString(in.getChecksum().getValue());
        }
    }

    private static void unpack(Path jar, Path draft, Path folder) throws IOException {
        List<String> java = List.of(Programs.java(), "-XX:TieredStopAtLevel=1", "-Djarmode=tools");
        Programs.run(
                Programs.command(java, "-jar", jar, "extract", "--force", "--destination", "."),
                draft,
                draft.resolveSibling("unpack.log"));
        // After a power cut, the copy must be whole or absent.
        for (Path part : jarsIn(draft)) {
            try (FileChannel written = FileChannel.open(part, StandardOpenOption.WRITE)) {
                written.force(true);
            }
        }
        Files.writeString(draft.resolve(SIZE), sizeOf(draft));
        try {
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // Another command may have unpacked the same build in the meantime, and then its copy is used.
            if (Files.notExists(folder)) {
                throw e;
            }
        }
    }

    private static boolean isWhole(Path folder) throws IOException {
        return Files.exists(folder.resolve(SIZE))
                && Files.readString(folder.resolve(SIZE)).equals(sizeOf(folder));
    }

    private static String sizeOf(Path folder) {
        return String.valueOf(
                jarsIn(folder).stream().mapToLong(jar -> jar.toFile().length()).sum());
    }

    private static List<Path> jarsIn(Path folder) {
        return Stream.of(folder, folder.resolve("lib"))
                .flatMap(place -> Stream.ofNullable(place.toFile().list())
                        .flatMap(Stream::of)
                        .filter(name -> name.endsWith(".jar"))
                        .map(place::resolve))
                .toList();
    }

    /** Looks for the folder's name and not its path, as a server may have been started through a symbolic link. */
    private static boolean isRunning(Path build) {
        return ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .anyMatch(line -> line.contains(build.getFileName().toString()));
    }
}
