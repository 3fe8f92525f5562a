package org.ciconia.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.ciconia.cli.Ciconia;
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
            return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(command.command() + " could not be run", e);
        }
    }

    /** The command, in the test's own JVM, as starting another costs seconds. */
    public static Run command(Path data, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Ciconia.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(Stream.of("--data", data.toString()), Stream.of(arguments))
                        .toArray(String[]::new));
        return new Run(exit, out.toString(), err.toString());
    }

    /** The packaged command, without the launcher's build step. */
    public static ProcessBuilder ciconia(Path data, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                java(), "-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED", "-Dciconia.home=" + HOME));
        command.addAll(List.of("-jar", HOME.resolve("cli/target/cli-app.jar").toString(), "--data", data.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** The space in its name tests that every path is quoted. */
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
