package org.ciconia.command;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.common.Programs;

/**
 * A server's jar. The archive's jars run where they are, so nothing is written into the install folder. A checkout's
 * jar is unpacked once for each build, so that a rebuild cannot change it under a running server.
 */
public record ServerProgram(Path jar) {
    private static final int FEW_CORES = 4;
    private static final List<String> JVM_OPTIONS =
            List.of("-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8", "--enable-native-access=ALL-UNNAMED");

    /** With this few cores, a JVM's collector and compiler threads take CPU from its real work. */
    public static boolean coresAreFew() {
        return Runtime.getRuntime().availableProcessors() <= FEW_CORES;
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

    /** The jar where the archive or the build put it, for a program that ends before long. */
    public static ServerProgram inPlace(String module) {
        Path shipped = Programs.home().resolve("lib/" + module + "-app.jar");
        return new ServerProgram(
                Files.exists(shipped) ? shipped : Programs.home().resolve(module + "/target/" + module + "-app.jar"));
    }

    static ServerProgram unpacked(Path jar, Path cache) throws IOException {
        String name = String.valueOf(jar.getFileName());
        Path folder = cache.resolve(
                name.replace("app.jar", "") + Files.getLastModifiedTime(jar).toMillis());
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

    private static void unpack(Path jar, Path draft, Path folder) throws IOException {
        List<String> java = List.of(Programs.java(), "-XX:TieredStopAtLevel=1", "-Djarmode=tools");
        Programs.run(
                Programs.command(java, "-jar", jar, "extract", "--force", "--destination", "."),
                draft,
                draft.resolve("unpack.log"));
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
