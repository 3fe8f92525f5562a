package org.ciconia.cli.node;

import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.ciconia.cli.registry.ServerOptions;
import org.ciconia.command.Context;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.identity.keys.KeyFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that say whose keys are meant. */
final class KeyFolderOptions {
    @Option(
            names = "--node",
            paramLabel = "CC",
            scope = CommandLine.ScopeType.INHERIT,
            description = "A node of the demo. Its partners there learn of each step.")
    private @Nullable String node;

    @Option(
            names = "--folder",
            paramLabel = "DIR",
            scope = CommandLine.ScopeType.INHERIT,
            description = "A server's keys.folder. The default is that of the node in the data folder.")
    private @Nullable Path folder;

    boolean isDemo() {
        return node != null;
    }

    KeyFolder open(Context context, Clock clock) {
        if (node != null && folder != null) {
            throw context.wrongUsage("give --node or --folder, not both.");
        }
        if (folder != null) {
            return new KeyFolder(folder, clock);
        }
        KeyFolder keys = node != null
                ? DataFolder.of(context).keys(ServerOptions.server(node, context))
                : new NodeFolder(context.data()).keys();
        if (keys.list().isEmpty()) {
            throw context.wrongUsage(
                    keys.folder() + " holds no node's keys. Use --node for the demo, or the --data of 'ciconia init'.");
        }
        return new KeyFolder(keys.folder(), clock);
    }

    /** The public URL is known only for the node in the data folder. */
    Optional<String> publicUrl(Context context) {
        return new NodeFolder(context.data()).publicUrl().filter(url -> node == null && folder == null);
    }
}
