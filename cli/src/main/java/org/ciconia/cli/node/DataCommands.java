package org.ciconia.cli.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.ciconia.cli.registry.ServerOptions;
import org.ciconia.command.Confirmation;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.Subcommand;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.devkit.demo.Server;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands on a node's database. The node's own jar does the work, as only it knows its settings and tables. */
public final class DataCommands {
    private DataCommands() {}

    @Command(name = "backup", description = "Copies a node's database to a new file, also while the node runs.")
    public static final class Backup extends Task {
        @Parameters(paramLabel = "FILE")
        private Path file;

        @Override
        public Integer call() throws IOException {
            return report(run(List.of("backup", file.toAbsolutePath().toString())));
        }
    }

    @Command(
            name = "restore",
            description = "Puts a backup into the database that the settings name. Stop every instance first.")
    public static final class Restore extends Task {
        @Parameters(paramLabel = "FILE")
        private Path file;

        @Mixin
        private Confirmation confirmation;

        @Override
        public Integer call() throws IOException {
            return confirmed(List.of("restore", file.toAbsolutePath().toString()), confirmation);
        }
    }

    @Command(name = "start-afresh", description = "Gives an empty database to a node that has lost its own.")
    public static final class StartAfresh extends Task {
        @Mixin
        private Confirmation confirmation;

        @Override
        public Integer call() throws IOException {
            return confirmed(List.of("start-afresh"), confirmation);
        }
    }

    private record Ending(int exit, List<String> lines) {}

    abstract static class Task extends Subcommand implements Callable<Integer> {
        /** The node's jar exits with this after it has printed what would be lost and a line that asks for --yes. */
        private static final int UNCONFIRMED = 3;

        @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting for this run, as for 'serve'.")
        private Map<String, String> settings = new LinkedHashMap<>();

        @Option(names = "--node", paramLabel = "CC", description = "A node of the demo: DE, ES or EL.")
        private @Nullable String node;

        int confirmed(List<String> task, Confirmation confirmation) throws IOException {
            List<String> agreed = Programs.command(task, "--yes");
            Ending first = run(context.arguments().contains("--yes") ? agreed : task);
            List<String> lines = first.lines();
            // The output is checked too, because a JVM that runs out of memory has the same exit code.
            if (first.exit() != UNCONFIRMED
                    || lines.size() < 2
                    || !lines.get(lines.size() - 1).endsWith("--yes.")) {
                return report(first);
            }
            confirmation.require(String.join("\n", lines.subList(0, lines.size() - 1)), context);
            return report(run(agreed));
        }

        int report(Ending ending) {
            ending.lines().forEach(ending.exit() == 0 ? context::print : context::progress);
            return ending.exit() == 0 ? 0 : 1;
        }

        Ending run(List<String> task) throws IOException {
            NodeFolder folder = folder();
            String files = node == null
                    ? "--spring.config.name=settings"
                    : "--spring.config.location=file:settings.yml,file:demo.yml";
            List<String> command = ServerProgram.shared("peps-proxy", context.data())
                    .command(
                            Programs.command("-Xmx256m", "-XX:TieredStopAtLevel=1", ServeCommand.javaOptions()),
                            Programs.command(task, ServeCommand.asArguments(settings), files));
            Process process = new ProcessBuilder(command)
                    .directory(folder.root().toFile())
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
            CompletableFuture<Void> complaints = CompletableFuture.runAsync(
                    () -> process.errorReader(UTF_8).lines().forEach(context::progress));
            List<String> printed = process.inputReader(UTF_8).lines().toList();
            complaints.join();
            return new Ending(process.onExit().join().exitValue(), printed);
        }

        private NodeFolder folder() {
            Path root = context.data();
            if (node != null) {
                Server server = ServerOptions.server(node, context);
                if (server == Server.IDP_MOCK) {
                    throw context.wrongUsage("--node must be DE, ES or EL, not '" + node + "'.");
                }
                root = DataFolder.of(context).of(server);
            }
            NodeFolder folder = new NodeFolder(root);
            if (Files.notExists(folder.settings())) {
                throw new CommandFailure(
                        root + " holds no node. Name its folder with --data, and for the demo add --node.");
            }
            return folder;
        }
    }
}
