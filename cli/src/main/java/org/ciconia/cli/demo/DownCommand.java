package org.ciconia.cli.demo;

import java.util.Optional;
import java.util.concurrent.Callable;
import org.ciconia.cli.CommandFailure;
import org.ciconia.cli.Context;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "down", description = "Stops the demo. Its keys and databases stay.")
public final class DownCommand implements Callable<Integer> {
    @Mixin
    private Context context;

    @Override
    public Integer call() {
        Optional<RunningDemo> demo = context.data().running();
        demo.ifPresent(RunningDemo::stop);
        if (context.data().running().isPresent()) {
            throw new CommandFailure("some processes would not stop. 'ciconia status' lists them.");
        }
        context.print(
                demo.isPresent()
                        ? "Stopped."
                        : "Nothing is running in " + context.data().root() + ".");
        return 0;
    }
}
