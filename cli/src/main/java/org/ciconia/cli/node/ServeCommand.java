package org.ciconia.cli.node;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ciconia.command.ClassSharing;
import org.ciconia.command.Foreground;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.Subcommand;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.CommandFailure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Runs the node that 'init' made, until it is stopped. JAVA_OPTS adds options for its JVM.")
public final class ServeCommand extends Subcommand implements Callable<Integer> {
    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting for this run, such as ciconia.listen.port=8414.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        NodeFolder folder = new NodeFolder(context.data());
        if (Files.notExists(folder.settings())) {
            throw new CommandFailure(folder.root() + " holds no node. Make one with 'ciconia init'.");
        }
        ServerProgram program = ServerProgram.inPlace("peps-proxy").unpackedIfSafe(folder.root());
        List<String> command =
                folder.command(program, new ClassSharing(program).with(javaOptions()), asArguments(settings));
        return Foreground.run(command, folder.root());
    }

    public static List<String> asArguments(Map<String, String> settings) {
        return settings.entrySet().stream().map(setting -> "--" + setting).toList();
    }

    public static List<String> javaOptions() {
        return Stream.of(System.getenv().getOrDefault("JAVA_OPTS", "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .toList();
    }
}
