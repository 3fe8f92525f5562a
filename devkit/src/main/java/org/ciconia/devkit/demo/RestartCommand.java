package org.ciconia.devkit.demo;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restart",
        description = "Starts one server of the running demo anew, so that it reads its settings again.")
public final class RestartCommand extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "As 'status' lists it, such as node-es.")
    private String name;

    @Override
    public Integer call() throws IOException {

        try (FileChannel unused = DataFolder.of(context).lock()) {
            RunningDemo demo = DataFolder.of(context).requireRunning();
            DemoStarter starter = new DemoStarter(DataFolder.of(context), demo.layout());
            if (name.equals(Postgres.NAME) && demo.layout().postgres()) {
                Postgres postgres = DataFolder.of(context).postgres(demo.layout());
                postgres.stop();
                starter.takeOver(demo, name);
                starter.start(postgres);
            } else if (name.equalsIgnoreCase(DemoSensors.NAME) && demo.layout().sensors()) {
                starter.takeOver(demo, DemoSensors.NAME);
                starter.start(new DemoSensors(DataFolder.of(context), demo.layout()));
            } else {
                List<Instance> all = demo.layout().allInstances();
                Instance instance = all.stream()
                        .filter(one -> one.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> context.wrongUsage(
                                "NAME must be one of " + demo.layout().restartable() + "."));
                starter.takeOver(demo, instance.name());
                starter.start(instance);
            }
            starter.awaitReady(process -> context.print(process.name() + " is ready."));
        }
        return 0;
    }
}
