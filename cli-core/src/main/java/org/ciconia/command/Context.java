package org.ciconia.command;

import java.nio.file.Path;
import java.util.List;
import org.ciconia.common.CommandFailure;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import tools.jackson.databind.json.JsonMapper;

/** What every subcommand needs: the data folder, data on stdout and progress on stderr. */
@Command
public final class Context {
    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    private CommandLine.Model.CommandSpec spec;

    public Path data() {
        return spec.root()
                .findOption("--data")
                .<Path>getValue()
                .toAbsolutePath()
                .normalize();
    }

    public List<String> arguments() {
        return spec.root().commandLine().getParseResult().originalArgs();
    }

    public void print(String line) {
        spec.commandLine().getOut().println(line);
    }

    /** A PrintWriter swallows errors such as a full disk, so they must be asked for. */
    public void requireAllPrinted() {
        if (spec.commandLine().getOut().checkError()) {
            throw new CommandFailure("the output could not be written, so it is incomplete.");
        }
    }

    /** Prints the value as JSON if that is wanted, and otherwise lets {@code inWords} print it. */
    public void print(boolean json, Object value, Runnable inWords) {
        if (json) {
            print(JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(value));
        } else {
            inWords.run();
        }
    }

    public void progress(String line) {
        spec.commandLine().getErr().println(line);
    }

    public CommandLine.ParameterException wrongUsage(String message) {
        return new CommandLine.ParameterException(spec.commandLine(), message);
    }
}
