package org.ciconia.node.backup;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.node.audit.AuditSettings;
import org.ciconia.node.data.Storage;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.web.settings.Settings;
import org.flywaydb.core.api.FlywayException;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.dao.DataAccessException;

/** What the node's jar does in place of serving, when its first argument is one of the tasks. */
public final class Maintenance {
    /** The exit code of a task that needs {@code --yes}. */
    static final int UNCONFIRMED = 3;

    private static final List<String> TASKS = List.of("backup", "restore", "start-afresh");
    private static final String AFTERWARDS =
            " So that no old message gets in again, the node begins to take logins one clock skew after its next start (a minute, by default).";

    private Maintenance() {}

    /** This empty application is started only to read the settings exactly as the node does. */
    static final class SettingsOnly {}

    private static final class Unconfirmed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    public static boolean isAskedBy(String[] args) {
        return args.length > 0 && TASKS.contains(args[0]);
    }

    /** Returns the exit code. */
    public static int run(String[] args, PrintStream out, PrintStream err) {
        try (ConfigurableApplicationContext context = settings(args)) {
            return run(List.of(args), Binder.get(context.getEnvironment()), out, err);
        } catch (IOException | RuntimeException e) {
            err.println("ciconia: the settings cannot be read: " + firstLine(e));
            return 1;
        }
    }

    static int run(List<String> args, Binder settings, PrintStream out, PrintStream err) {
        try {
            perform(args, settings, out);
            return 0;
        } catch (Unconfirmed e) {
            out.println("Nothing was changed. To go on all the same, add --yes.");
            return UNCONFIRMED;
        } catch (InvalidInput e) {
            err.println("ciconia: " + e.getMessage());
        } catch (IOException
                | UncheckedIOException
                | SQLException
                | DataAccessException
                | FlywayException
                | BindException e) {
            err.println("ciconia: " + args.get(0) + " failed: " + firstLine(e));
        }
        return 1;
    }

    private static void perform(List<String> args, Binder settings, PrintStream out) throws IOException, SQLException {
        Storage storage = new Storage(settings);
        Secrets secrets = Secrets.read(
                storage.identifierSecret(),
                settings.bindOrCreate("ciconia.audit", AuditSettings.class).secret());
        Clock clock = Clock.systemUTC();
        Restore restore = new Restore(storage, secrets, clock, consequence -> {
            out.println(consequence);
            if (!args.contains("--yes")) {
                throw new Unconfirmed();
            }
        });
        switch (args.get(0)) {
            case "backup" -> {
                new Backup(storage, secrets, clock).to(fileIn(args));
                out.println(
                        "Wrote " + fileIn(args) + ". It holds no keys, secrets or settings, and cannot be"
                                + " restored without identifier.secret and audit.secret. Keep a copy of the node's folder too.");
            }
            case "restore" -> {
                restore.from(fileIn(args));
                out.println("Restored " + storage.name() + ". Open logins, console sessions and test links have ended."
                        + " So has every named admin token, as it may have been revoked since: issue new ones."
                        + AFTERWARDS);
            }
            default -> {
                restore.afresh();
                out.println("Began a new database in " + storage.name() + "." + AFTERWARDS);
            }
        }
    }

    private static Path fileIn(List<String> args) {
        Settings.check(args.size() > 1 && !args.get(1).startsWith("--"), args.get(0) + " needs a file's name.");
        return Path.of(args.get(1));
    }

    private static ConfigurableApplicationContext settings(String[] args) throws IOException {
        SpringApplication spring = new SpringApplication(SettingsOnly.class);
        spring.setWebApplicationType(WebApplicationType.NONE);
        spring.setBannerMode(Banner.Mode.OFF);
        spring.setDefaultProperties(PropertiesLoaderUtils.loadAllProperties("web-core.properties"));

        return spring.run(Stream.concat(Stream.of(args), Stream.of("--logging.threshold.console=OFF"))
                .toArray(String[]::new));
    }

    /** Only the first line is shown, because later lines may quote a row or a setting. */
    private static String firstLine(Exception thrown) {
        return NestedExceptionUtils.getMostSpecificCause(thrown)
                .toString()
                .lines()
                .findFirst()
                .orElse("");
    }
}
