package org.ciconia.loadtest;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.gatling.javaapi.core.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.ciconia.loadtest.gatling.GatlingRig;
import org.ciconia.loadtest.knee.Ramp;
import org.ciconia.loadtest.subject.Federation;
import org.ciconia.loadtest.workload.FormLogin;

/** What {@code mvn gatling:test} runs. */
public class KneeSimulation extends Simulation {
    private static final Duration LONGEST = Duration.ofMinutes(15);

    private final Path home = Path.of(System.getProperty("ciconia.home"));
    private final Federation federation = new Federation(home, home.resolve("loadtest/target/federation"));
    private final GatlingRig rig = new GatlingRig(new FormLogin(
            federation.portalUrl() + "/login",
            Map.of("country", "ES", "username", "lucia", "password", "lucia-demo"),
            "[data-ip-version=IPv6] [data-attribute=surname][data-value='Castañeda Ruiz']"));
    private CompletableFuture<Void> ramp;

    public KneeSimulation() {
        var conductor = scenario("conductor")
                .exec(session -> {
                    ramp = CompletableFuture.runAsync(new Ramp(rig, System.out::println)::run);
                    return session;
                })
                .asLongAs(session -> !ramp.isDone())
                .on(io.gatling.javaapi.core.CoreDsl.pause(1))
                .stopLoadGenerator("The ramp is over");
        setUp(rig.users(LONGEST), conductor.injectOpen(atOnceUsers(1))).maxDuration(LONGEST);
    }

    @Override
    public void before() {
        federation.start();
    }

    @Override
    public void after() {
        federation.close();
        ramp.getNow(null);
    }
}
