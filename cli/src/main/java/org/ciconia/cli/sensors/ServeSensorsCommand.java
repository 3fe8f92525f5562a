package org.ciconia.cli.sensors;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.ciconia.cli.node.ServeCommand;
import org.ciconia.command.Foreground;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.Subcommand;
import org.ciconia.common.Programs;
import org.ciconia.common.Resources;
import org.ciconia.identity.crypto.SecretFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description =
                "Runs the sensors server until it is stopped. Its files are in sensors/ in the data folder, and are made at first start. JAVA_OPTS adds options for its JVM.")
final class ServeSensorsCommand extends Subcommand implements Callable<Integer> {
    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting for this run, such as sensors.simulate=true.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        SensorsFolder folder = SensorsFolder.of(context);
        if (Files.notExists(folder.settings())) {
            SecretFiles.write(folder.settings(), Resources.filled(ServeSensorsCommand.class, "settings.yml", Map.of()));
            context.progress("The server's settings are in " + folder.settings() + ".");
        }
        List<String> command = ServerProgram.of(SensorsFolder.MODULE, folder.root())
                .command(
                        Programs.command("-Xmx256m", ServeCommand.javaOptions()),
                        Programs.command(
                                "--spring.config.location=file:settings.yml,optional:file:demo.yml",
                                ServeCommand.asArguments(settings)));
        return Foreground.run(command, folder.root());
    }
}
