package org.ciconia.loadtest.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.ciconia.common.CommandFailure;

/** Runs other Java programs. */
final class Jvm {
    private Jvm() {}

    /** Its progress and complaints go to our own stderr. */
    static Process start(List<String> arguments) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(arguments);
        try {
            return new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String outputOf(List<String> arguments) {
        Process process = start(arguments);
        String output = process.inputReader(UTF_8).lines().collect(Collectors.joining("\n"));
        if (process.onExit().join().exitValue() != 0) {
            throw new CommandFailure("the federation could not be run. The line above says why.");
        }
        return output;
    }
}
