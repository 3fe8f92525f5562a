package org.ciconia.command;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.ciconia.common.Programs;

/**
 * A server's jar. Nothing is written into the archive's install folder. A checkout's jar is unpacked once for each build, so that a
 * rebuild cannot change it under a running server.
 */
public record ServerProgram(Path jar) {
    private static final int FEW_CORES = 4;
    private static final long ROOM_BYTES = 1L << 30;
    private static final String UNPACK_LOG = "unpack.log";
    private static final List<String> JVM_OPTIONS =
            List.of("-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8", "--enable-native-access=ALL-UNNAMED");

    /** With this few cores, a JVM's collector and compiler threads take CPU from its real work. */
    public static boolean coresAreFew() {
        return Runtime.getRuntime().availableProcessors() <= FEW_CORES;
    }

    /** A login runs through much code and memory, so large pages make it cheaper. Most Linux systems give them only on request. */
    public static List<String> largePages() {
        try {
            return Files.readString(Path.of("/sys/kernel/mm/transparent_hugepage/enabled"))
                            .contains("[never]")
                    ? List.of()
                    : List.of("-XX:+UseTransparentHugePages");
        } catch (IOException notOnThisSystem) {
            return List.of();
        }
    }

    /** All demos and tests of a checkout share one unpacked copy under target/, if that can be written. */
    public static ServerProgram shared(String module, Path data) throws IOException {
        return of(module, Files.isWritable(Programs.home()) ? Programs.home().resolve("target") : data);
    }

    /** @param scratch the folder under which a checkout's jar is unpacked */
    public static ServerProgram of(String module, Path scratch) throws IOException {
        ServerProgram built = inPlace(module);
        return built.jar().startsWith(Programs.home().resolve("lib"))
                ? built
                : unpacked(built.jar(), scratch.resolve("run"));
    }

    /** Unpacks the archive's jar too, if the server's own folder can be written and has room, because Java starts sooner from plain jars. */
    public static ServerProgram forLong(String module, Path folder) throws IOException {
        return Files.isWritable(folder) && folder.toFile().getUsableSpace() > ROOM_BYTES
                ? unpacked(inPlace(module).jar(), folder.resolve("run"))
                : inPlace(module);
    }

    /** The jar where the archive or the build put it, for a program that ends before long. */
    public static ServerProgram inPlace(String module) {
        Path shipped = Programs.home().resolve("lib/" + module + "-app.jar");
        return new ServerProgram(
                Files.exists(shipped) ? shipped : Programs.home().resolve(module + "/target/" + module + "-app.jar"));
    }

    static ServerProgram unpacked(Path jar, Path cache) throws IOException {
        String name = String.valueOf(jar.getFileName());
        Path folder = cache.resolve(name.replace("app.jar", "") + checksumOf(jar));
        if (Files.notExists(folder)) {
            removeUnused(Files.createDirectories(cache));
            unpack(jar, Files.createTempDirectory(cache, "draft"), folder);
        }
        Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
        return new ServerProgram(folder.resolve(name));
    }

    public List<String> command(List<String> jvmOptions, List<String> arguments) {
        return Programs.command(Programs.java(), JVM_OPTIONS, jvmOptions, "-jar", jar, arguments);
    }

    /** Options that use Java's archive of this program's classes, or that have the server make one. The user's own choice stands. */
    public List<String> classSharing(List<String> jvmOptions) {
        if (Files.notExists(jar.resolveSibling(UNPACK_LOG))
                || jvmOptions.stream().anyMatch(option -> option.matches("-Xshare:.*|-XX:SharedArchiveFile=.*"))) {
            return List.of();
        }
        Path archive = classArchive();
        return Files.exists(archive)
                ? List.of("-XX:SharedArchiveFile=" + archive)
                : List.of("-XX:DumpLoadedClassList=" + archive + ".%p", "-DclassArchive=" + archive);
    }

    /** An archive fits only the Java that made it, and only until the jars are moved or copied. */
    public Path classArchive() {
        int fit = Objects.hash(
                Runtime.version().toString(),
                Programs.java(),
                jar.toString(),
                jar.toFile().lastModified());
        return jar.resolveSibling("classes-" + Integer.toHexString(fit) + ".jsa");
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
                draft.resolve(UNPACK_LOG));
        try {
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // Another command may have unpacked the same build in the meantime, and then its copy is used.
            Programs.deleteTree(draft);
            if (Files.notExists(folder)) {
                throw e;
            }
        }
    }

    /** Looks for the folder's name and not its path, as a server may have been started through a symbolic link. */
    private static boolean isRunning(Path build) {
        return ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .anyMatch(line -> line.contains(build.getFileName().toString()));
    }

    static void removeUnused(Path cache) throws IOException {
        long limit = Instant.now().minus(Duration.ofDays(2)).toEpochMilli();
        try (Stream<Path> builds = Files.list(cache)) {
            for (Path old : builds.filter(build -> build.toFile().lastModified() < limit && !isRunning(build))
                    .toList()) {
                Programs.deleteTree(old);
            }
        }
    }
}
