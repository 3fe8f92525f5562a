package org.ciconia.cli.node;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ciconia.command.Context;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.CommandFailure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Runs the node that 'init' made, until it is stopped. JAVA_OPTS adds options for its JVM.")
public final class ServeCommand implements Callable<Integer> {
    @Mixin
    private Context context;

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
        Process node = new ProcessBuilder(folder.command(
                        javaOptions(),
                        settings.entrySet().stream()
                                .map(setting -> "--" + setting)
                                .toList()))
                .directory(folder.root().toFile())
                .inheritIO()
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            node.destroy();
            node.onExit().join();
        }));
        return node.onExit().join().exitValue();
    }

    static List<String> javaOptions() {
        return Stream.of(System.getenv().getOrDefault("JAVA_OPTS", "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .toList();
    }
}
