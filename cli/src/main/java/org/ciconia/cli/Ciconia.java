package org.ciconia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.logging.LogManager;
import org.ciconia.cli.inspect.InspectCommand;
import org.ciconia.cli.node.AuditCommand;
import org.ciconia.cli.node.DataCommands;
import org.ciconia.cli.node.InitCommand;
import org.ciconia.cli.node.KeysCommand;
import org.ciconia.cli.node.ServeCommand;
import org.ciconia.cli.node.TokenCommand;
import org.ciconia.cli.registry.ApplyCommand;
import org.ciconia.cli.registry.FaultCommand;
import org.ciconia.cli.registry.PartyCommands;
import org.ciconia.cli.sensors.SensorsCommand;
import org.ciconia.command.Context;
import org.ciconia.command.node.AdminClient;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.bench.BenchCommand;
import org.ciconia.devkit.demo.DownCommand;
import org.ciconia.devkit.demo.LoginCommand;
import org.ciconia.devkit.demo.RestartCommand;
import org.ciconia.devkit.demo.StatusCommand;
import org.ciconia.devkit.demo.UpCommand;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.net.command.NetCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code ciconia} command. It exits 0 on success, 1 on a failed check, login or request, and 2 on wrong usage. */
@Command(
        name = "ciconia",
        description =
                "Cross-border login: runs a demo federation or a real node, registers parties, and explains and measures logins.",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        version = "Ciconia 0.1.0",
        showDefaultValues = true,
        usageHelpAutoWidth = true,
        subcommands = {
            UpCommand.class,
            DownCommand.class,
            StatusCommand.class,
            RestartCommand.class,
            LoginCommand.class,
            InspectCommand.class,
            PartyCommands.Idp.class,
            PartyCommands.Sp.class,
            PartyCommands.Peer.class,
            ApplyCommand.class,
            FaultCommand.class,
            InitCommand.class,
            ServeCommand.class,
            DataCommands.Backup.class,
            DataCommands.Restore.class,
            DataCommands.StartAfresh.class,
            KeysCommand.class,
            TokenCommand.class,
            AuditCommand.class,
            SensorsCommand.class,
            KneeCommand.class,
            BenchCommand.class,
            NetCommand.class
        })
public final class Ciconia {
    /** Declared here so that it may stand before or after the subcommand; {@link Context} reads it. */
    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = CommandLine.ScopeType.INHERIT,
            defaultValue = "${env:CICONIA_DATA:-.ciconia}",
            description = "Holds keys, databases and logs. Also set by CICONIA_DATA.")
    Path data;

    public static void main(String[] args) {
        // Library logging is switched off, as the commands report the same failures in their own words.
        LogManager.getLogManager().reset();
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Returns the exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        return commandLine(CommandLine.defaultFactory()).setOut(out).setErr(err).execute(args);
    }

    static CommandLine commandLine(CommandLine.IFactory factory) {
        CommandLine root = new CommandLine(new Ciconia(), factory);
        PartyCommands.complete(root);
        return root.registerConverter(LocalDate.class, Ciconia::day)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Ciconia::wrongUsage)
                .setExecutionExceptionHandler(Ciconia::failed);
    }

    private static LocalDate day(String text) {
        try {
            return LocalDate.parse(text);
        } catch (java.time.format.DateTimeParseException e) {
            throw new CommandLine.TypeConversionException("write '" + text + "' like 2026-12-24");
        }
    }

    private static int wrongUsage(CommandLine.ParameterException wrong, String[] args) {
        CommandLine command = wrong.getCommandLine();
        command.getErr().println("ciconia: " + wrong.getMessage());
        command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return CommandLine.ExitCode.USAGE;
    }

    /** Any other exception is our own bug, and keeps its stack trace. Paths come only from what the user typed. */
    private static boolean isForTheUser(Exception thrown) {
        return thrown instanceof CommandFailure
                || thrown instanceof InvalidInput
                || thrown instanceof Refusal
                || thrown instanceof InvalidPathException;
    }

    private static int failed(Exception thrown, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        if (thrown instanceof AdminClient.Refused refused) {
            command.getErr().println("ciconia: " + String.join("\n", refused.lines()));
            if (parsed.originalArgs().contains("--json")) {
                command.getOut().println(refused.answer().toPrettyString());
            }
        } else if (isForTheUser(thrown)) {
            command.getErr().println("ciconia: " + thrown.getMessage());
        } else if (thrown instanceof IOException || thrown instanceof UncheckedIOException) {
            command.getErr().println("ciconia: " + thrown);
        } else {
            throw thrown;
        }
        return CommandLine.ExitCode.SOFTWARE;
    }
}
