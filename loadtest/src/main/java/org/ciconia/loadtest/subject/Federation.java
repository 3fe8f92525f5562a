package org.ciconia.loadtest.subject;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A demo federation of the kit's own, on free ports, started and stopped through the {@code ciconia} command. */
public final class Federation implements AutoCloseable {
    private final Path home;
    private final Path data;
    private final int basePort = FreePorts.block();
    private final Thread stopAtExit = new Thread(this::stop);

    public Federation(Path home, Path data) {
        this.home = home;
        this.data = data;
    }

    public String portalUrl() {
        return "http://localhost:" + basePort;
    }

    public void start() {
        String maven = "-Dmaven.home=" + System.getProperty("ciconia.maven");
        java(List.of(maven, home.resolve("cli/src/launcher/Build.java").toString(), home.toString()));
        stop();
        Runtime.getRuntime().addShutdownHook(stopAtExit);
        ciconia("up", "--detach", "--base-port", String.valueOf(basePort));
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(stopAtExit);
        stop();
    }

    private void stop() {
        ciconia("down");
    }

    private void ciconia(String... words) {
        List<String> arguments = new ArrayList<>(List.of("-Dciconia.home=" + home, "-jar"));
        arguments.addAll(List.of(home.resolve("cli/target/cli-app.jar").toString(), "--data", data.toString()));
        arguments.addAll(List.of(words));
        java(arguments);
    }

    private static void java(List<String> arguments) {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        try {
            Process process = new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            if (process.waitFor() != 0) {
                throw new IllegalStateException("The federation did not start. The line above says why.");
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Cannot run " + command, e);
        }
    }
}
