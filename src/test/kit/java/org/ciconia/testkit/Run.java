package org.ciconia.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A finished command. */
public record Run(int exit, String out, String err) {
    public static final Path HOME = Path.of(System.getProperty("ciconia.home"));

    public static Run of(String... command) {
        return of(new ProcessBuilder(command));
    }

    public static Run of(ProcessBuilder command) {
        try {
            Path out = Files.createTempFile(scratch(), "out", ".txt");
            Path err = Files.createTempFile(scratch(), "err", ".txt");
            Process process = command.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            if (!process.waitFor(10, TimeUnit.MINUTES)) {
                process.destroy();
                throw new AssertionError(command.command() + " did not end");
            }
            // The JVM writes this line about the tests' own options, before the command begins.
            String complaints = Files.readString(err).replaceAll("(?m)^Picked up JAVA_TOOL_OPTIONS: .*\\R", "");
            return new Run(process.exitValue(), Files.readString(out), complaints);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(command.command() + " could not be run", e);
        }
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** A folder for tests' files. The space in its name tests that every path is quoted. */
    public static Path scratch() throws IOException {
        return Files.createDirectories(HOME.resolve("src/test/target/scratch space"));
    }

    public Run succeeded() {
        assertThat(exit).as("exit code, after:%n%s%n%s", out, err).isZero();
        return this;
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(out);
    }
}
