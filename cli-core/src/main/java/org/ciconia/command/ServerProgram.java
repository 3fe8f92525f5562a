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

/** A server's jar, unpacked once for each build: it starts sooner, and a rebuild cannot change it under a running server. */
public record ServerProgram(Path jar) {
    private static final int FEW_CORES = 4;

    /** Too few for a JVM's helper threads to be free. */
    public static boolean coresAreFew() {
        return Runtime.getRuntime().availableProcessors() <= FEW_CORES;
    }

    public static ServerProgram of(String module, Path data) throws IOException {
        String name = module + "-app.jar";
        Path shipped = Programs.home().resolve("lib/" + name);
        Path source = Files.exists(shipped) ? shipped : Programs.home().resolve(module + "/target/" + name);
        Path cache = Files.createDirectories(
                Files.isWritable(Programs.home()) ? Programs.home().resolve("target/run") : data.resolve("run"));
        Path folder =
                cache.resolve(module + "-" + Files.getLastModifiedTime(source).toMillis());
        if (Files.notExists(folder)) {
            removeUnused(cache);
            Path draft = Files.createTempDirectory(cache, "draft");
            Programs.run(
                    List.of(
                            Programs.java(),
                            "-XX:TieredStopAtLevel=1",
                            "-Djarmode=tools",
                            "-jar",
                            source.toString(),
                            "extract",
                            "--force",
                            "--destination",
                            "."),
                    draft,
                    draft.resolve("unpack.log"));
            moveUnlessBeaten(draft, folder);
        }
        Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
        return new ServerProgram(folder.resolve(name));
    }

    public List<String> command(List<String> jvmOptions, List<String> arguments) {
        return Stream.of(
                        List.of(
                                Programs.java(),
                                "-XX:+ExitOnOutOfMemoryError",
                                "-Dfile.encoding=UTF-8",
                                "--enable-native-access=ALL-UNNAMED"),
                        jvmOptions,
                        List.of("-jar", jar.toString()),
                        arguments)
                .flatMap(List::stream)
                .toList();
    }

    private static void moveUnlessBeaten(Path draft, Path place) throws IOException {
        try {
            Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            if (Files.notExists(place)) {
                throw e;
            }
        }
    }

    /** By name, as a server may have been started through a symbolic link. */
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
