package org.ciconia.system.support;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.cli.Ciconia;
import org.ciconia.testkit.Run;

/** Runs the {@code ciconia} command. */
public final class Cli {
    private Cli() {}

    /** Runs it in the test's own JVM, because starting another costs seconds. */
    public static Run run(Path data, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Ciconia.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(Stream.of("--data", data.toString()), Stream.of(arguments))
                        .toArray(String[]::new));
        return new Run(exit, out.toString(), err.toString());
    }

    /** The packaged command, for tests of the process itself. It leaves out the launcher's build step. */
    public static ProcessBuilder process(Path data, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Run.java(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Dciconia.home=" + Run.HOME));
        command.addAll(
                List.of("-jar", Run.HOME.resolve("cli/target/cli-app.jar").toString(), "--data", data.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
