package org.ciconia.cli.sensors;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.ciconia.cli.node.ServeCommand;
import org.ciconia.command.Foreground;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.Subcommand;
import org.ciconia.common.Programs;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The agent's options are those of the sensors jar, which also runs on a board without this command. */
@Command(
        name = "agent",
        description = "Reads an Ultimeter weather station, and sends its summaries to the sensors server.",
        preprocessor = AgentCommand.PassOn.class)
final class AgentCommand extends Subcommand implements Callable<Integer> {
    private static final List<String> SMALL_JVM = List.of("-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private final List<String> arguments = new ArrayList<>();

    static final class PassOn implements CommandLine.IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete") // Picocli gives us a Stack.
        public boolean preprocess(
                Stack<String> rest,
                CommandLine.Model.CommandSpec command,
                CommandLine.Model.ArgSpec option,
                Map<String, Object> info) {
            while (!rest.isEmpty()) {
                ((AgentCommand) command.userObject()).arguments.add(rest.pop());
            }
            return false;
        }
    }

    @Override
    public Integer call() throws IOException {
        boolean hasData = arguments.stream().anyMatch(word -> word.equals("--data") || word.startsWith("--data="));
        List<String> command = ServerProgram.shared(SensorsFolder.MODULE, context.data())
                .command(
                        Programs.command(SMALL_JVM, ServeCommand.javaOptions()),
                        Programs.command("agent", hasData ? List.of() : List.of("--data", context.data()), arguments));
        return Foreground.run(command, Path.of("").toAbsolutePath());
    }
}
