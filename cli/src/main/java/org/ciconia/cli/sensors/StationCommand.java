package org.ciconia.cli.sensors;

import java.util.Map;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "station", description = "Sends commands to a weather station, and shows what became of them.")
final class StationCommand extends Subcommand.WithJson {
    private static final String LINE = "{id}  {command}  {state}  {queuedAt}  {finishedAt}";

    @Mixin
    private SensorsServer server;

    @Command(description = "Queues a command. The station's agent fetches it with its next report.")
    void send(
            @Parameters(paramLabel = "MAC") String mac,
            @Parameters(paramLabel = "COMMAND", description = "logger-mode, modem-mode or set-clock.") String command) {
        JsonNode queued = server.admin(context).post(commandsOf(mac), Map.of("command", command));
        context.print(json, queued, () -> context.print(Terminal.fill("Command {id}, {command}, is queued.", queued)));
        if (command.equals("modem-mode")) {
            context.progress(
                    "A station may fall silent in modem mode. 'device list' shows that, and logger-mode ends it.");
        }
    }

    @Command(description = "Lists the latest commands as queued, written or refused.")
    void commands(@Parameters(paramLabel = "MAC") String mac) {
        JsonNode commands = server.admin(context).call("GET", commandsOf(mac));
        context.print(json, commands, () -> {
            if (commands.isEmpty()) {
                context.print("This device has been sent no command.");
            }
            commands.forEach(
                    command -> context.print(Terminal.fill(LINE, command).strip()));
        });
    }

    private String commandsOf(String mac) {
        return SensorsServer.device(mac, context) + "/commands";
    }
}
