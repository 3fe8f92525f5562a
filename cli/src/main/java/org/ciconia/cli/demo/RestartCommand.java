package org.ciconia.cli.demo;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ciconia.cli.Context;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "restart",
        description = "Starts one server of the running demo anew, so that it reads its settings again.")
public final class RestartCommand implements Callable<Integer> {
    @Mixin
    private Context context;

    @Parameters(paramLabel = "NAME", description = "As 'status' lists it, such as node-es.")
    private String name;

    @Override
    public Integer call() throws IOException {
        Server server = Stream.of(Server.values())
                .filter(one -> one.id().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> context.wrongUsage("NAME must be one of "
                        + Stream.of(Server.values()).map(Server::id).toList() + "."));
        try (FileChannel unused = context.data().lock()) {
            RunningDemo demo = context.data().requireRunning();
            Starter starter = new Starter(Programs.home(), context.data(), demo.layout());
            starter.takeOver(demo, server.id());
            starter.start(server);
            starter.awaitReady(process -> context.print(process.name() + " is ready."));
        }
        return 0;
    }
}
