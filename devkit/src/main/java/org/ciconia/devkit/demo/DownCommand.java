package org.ciconia.devkit.demo;

import java.util.Optional;
import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import org.ciconia.common.CommandFailure;
import picocli.CommandLine.Command;

@Command(name = "down", description = "Stops the demo. Its keys and databases stay.")
public final class DownCommand extends Subcommand implements Callable<Integer> {
    @Override
    public Integer call() {
        DataFolder data = DataFolder.of(context);
        Optional<RunningDemo> demo = data.running();
        demo.ifPresent(RunningDemo::stop);
        CommandFailure.unless(data.running().isEmpty(), "some processes would not stop. 'ciconia status' lists them.");
        context.print(demo.isPresent() ? "Stopped." : "Nothing is running in " + data.root() + ".");
        return 0;
    }
}
