package org.ciconia.cli.demo;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.ciconia.cli.CommandFailure;

/** Other programs on this machine. */
public final class Programs {
    private Programs() {}

    /** The checkout, or the unpacked archive. */
    public static Path home() {
        return Path.of(System.getProperty("ciconia.home", ".")).toAbsolutePath();
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    static String maven() {
        return onPath(File.separatorChar == '\\' ? "mvn.cmd" : "mvn")
                .findFirst()
                .orElseThrow(() -> new CommandFailure("Maven is needed to fetch Keycloak, and is not on the PATH."))
                .toString();
    }

    static Stream<Path> onPath(String name) {
        return Stream.concat(
                        Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "")
                                .split(File.pathSeparator)),
                        Stream.of("/usr/sbin"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable);
    }

    /** To its end, which must be a success. */
    public static void run(List<String> command, Path folder, Path log) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        if (process.onExit().join().exitValue() != 0) {
            throw new CommandFailure(Path.of(command.get(0)).getFileName() + " failed. Its output is in " + log);
        }
    }
}
