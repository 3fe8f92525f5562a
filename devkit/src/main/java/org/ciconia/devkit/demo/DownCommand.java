package org.ciconia.devkit.demo;

import java.util.Optional;
import java.util.concurrent.Callable;
import org.ciconia.command.Context;
import org.ciconia.common.CommandFailure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "down", description = "Stops the demo. Its keys and databases stay.")
public final class DownCommand implements Callable<Integer> {
    @Mixin
    private Context context;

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
