package org.ciconia.command;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Runs a long-lived program in the place of this command. */
public final class Foreground {
    private Foreground() {}

    /** Returns the exit code. */
    public static int run(List<String> command, Path folder) throws IOException {
        // Java cannot replace its own process. The launcher script can, so it asks for the command and runs it itself.
        String launcher = System.getProperty("ciconia.exec");
        if (launcher != null && Files.isWritable(Path.of(launcher))) {
            String arguments = command.stream().map(Foreground::quoted).collect(Collectors.joining(" "));
            String script = "cd " + quoted(folder.toString()) + " && exec " + arguments;
            Files.writeString(Path.of(launcher), script, Charset.forName(System.getProperty("native.encoding")));
            return 0;
        }
        Process program = new ProcessBuilder(command)
                .directory(folder.toFile())
                .inheritIO()
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            program.destroy();
            program.onExit().join();
        }));
        return program.onExit().join().exitValue();
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
