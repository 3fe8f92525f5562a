package org.ciconia.sensors.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.agent.Agent;
import org.ciconia.sensors.agent.Board;
import org.ciconia.sensors.agent.Uplink;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.ultimeter.Mode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "ciconia sensors agent",
        description =
                "Reads an Ultimeter weather station, and sends a summary of each quarter hour to the sensors server.",
        showDefaultValues = true,
        sortOptions = false,
        usageHelpAutoWidth = true)
final class AgentCommand implements Callable<Integer> {
    @Spec
    private CommandLine.Model.CommandSpec spec;

    @Option(
            names = "--port",
            required = true,
            paramLabel = "DEVICE",
            description = "The serial port, such as /dev/ttyUSB0.")
    private String port;

    @Option(
            names = "--server",
            required = true,
            paramLabel = "URL",
            description = "The sensors server. Only loopback may be http.")
    private String server;

    @Option(names = "--mac", required = true, paramLabel = "MAC", description = "The station's mac on that server.")
    private String mac;

    @Option(
            names = "--key-file",
            required = true,
            paramLabel = "FILE",
            description = "Holds the key that 'device add' printed.")
    private Path keyFile;

    @Option(
            names = "--ca",
            paramLabel = "PEM",
            description = "The certificate authorities to trust, in place of Java's.")
    private @Nullable Path ca;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:CICONIA_DATA:-.ciconia}",
            description = "The spool is agent/MAC in this folder.")
    private Path data;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description =
                    "logger, modem, or listen to write nothing. The default is the last mode in force, at first logger.")
    private @Nullable Mode mode;

    @Option(
            names = "--interval",
            paramLabel = "TIME",
            defaultValue = "30s",
            description = "How often to report and to ask for commands.")
    private Duration interval;

    @Option(names = "--zone", paramLabel = "ZONE", description = "The time zone to which set-clock sets the station.")
    private ZoneId zone = ZoneId.systemDefault();

    @Option(names = "--trust-clock", description = "This computer knows the time without a network, as with a battery.")
    private boolean trustClock;

    @Option(
            names = "--finish-after",
            paramLabel = "TIME",
            description = "Read only this long, send that as the quarter hour's summary, and exit.")
    private @Nullable Duration finishAfter;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    static CommandLine commandLine() {
        return new CommandLine(new AgentCommand())
                .registerConverter(Duration.class, AgentCommand::time)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((wrong, args) -> {
                    wrong.getCommandLine()
                            .getErr()
                            .println("ciconia: " + wrong.getMessage() + "\nSee 'ciconia sensors agent --help'.");
                    return CommandLine.ExitCode.USAGE;
                });
    }

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter err = spec.commandLine().getErr();
        try {
            Mac station = new Mac(mac);
            Uplink uplink = new Uplink(server, station, SecretFiles.read(keyFile), authorities());
            Path spool = data.resolve("agent").resolve(station.text());
            Consumer<String> log = line -> err.println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + line);
            try (Agent agent = new Agent(
                    new Agent.Options(port, spool, mode, interval, zone, trustClock), uplink, Board.here(), log)) {
                Runtime.getRuntime().addShutdownHook(new Thread(agent::stop));
                log.accept("Reading " + port + " as station " + station + ". The spool is " + spool + ".");
                return (finishAfter == null ? agent.run() : agent.runFor(finishAfter)) ? 0 : 1;
            }
        } catch (InvalidInput e) {
            err.println("ciconia: " + e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            err.println("ciconia: " + e);
        }
        return 1;
    }

    private List<X509Certificate> authorities() {
        List<X509Certificate> found = ca == null ? List.of() : Pem.certificates(ca);
        InvalidInput.unless(ca == null || !found.isEmpty(), ca + " holds no certificate.");
        return found;
    }

    private static Duration time(String text) {
        if (!text.matches("[1-9]\\d{0,5}[smh]")) {
            throw new CommandLine.TypeConversionException("'" + text + "' is not a time such as 30s, 5m or 1h");
        }
        return Duration.parse("PT" + text);
    }
}
