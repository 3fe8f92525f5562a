package org.ciconia.loadtest;

import io.gatling.javaapi.core.Simulation;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.ciconia.common.CommandFailure;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.loadtest.options.KitOptions;
import org.slf4j.LoggerFactory;

/** What {@code mvn gatling:test} and {@code ciconia knee} run. Gatling supplies the virtual users, and the kit decides when each starts. */
public class KneeSimulation extends Simulation {
    private final LoadKit kit;

    public KneeSimulation() {
        // Gatling asks the internet for its latest version as it starts, and has no switch for that. The launchers name
        // a proxy
        // that cannot exist, so that the call fails before any socket opens.
        System.clearProperty("https.proxyHost");
        System.clearProperty("https.proxyPort");
        Map<String, String> properties = System.getProperties().stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, System::getProperty));
        kit = orExit(() -> LoadKit.prepare(
                        new KitOptions(properties, Path.of(System.getProperty("ciconia.cwd"))),
                        Path.of(System.getProperty("ciconia.work")),
                        Clock.systemUTC()))
                .orElseThrow(() -> exit(0));
        setUp(kit.populations());
    }

    @Override
    public void before() {
        new Thread(
                        () -> orExit(() -> {
                            kit.run();
                            throw exit(0);
                        }),
                        "kit")
                .start();
    }

    private static <T> T orExit(Callable<T> work) {
        try {
            return work.call();
        } catch (CommandFailure | InvalidInput e) {
            System.out.println("\nciconia: " + e.getMessage() + "\n");
        } catch (Exception | Error e) {
            LoggerFactory.getLogger(KneeSimulation.class).error("A fault in the load kit", e);
        }
        throw exit(1);
    }

    /** The exit code is all that Maven hears of a run. Shutdown hooks stop whatever the kit started. */
    private static IllegalStateException exit(int code) {
        System.exit(code);
        return new IllegalStateException();
    }
}
