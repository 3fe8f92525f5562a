package org.ciconia.system.drills;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Instance;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.DrillFigures;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Prerequisites;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Two instances of each node and of the portal, behind Apache on PostgreSQL, under steady load while things break. */
@Tag("drill")
class FailoverDrill {
    private static final Map<String, String> CITIZENS = Map.of("lucia", "Lucía", "mateo", "Mateo");

    private final List<Attempt> attempts = Collections.synchronizedList(new ArrayList<>());
    private final AtomicBoolean loading = new AtomicBoolean(true);

    /** @param outcome absent if it broke off */
    private record Attempt(String user, Instant began, Instant ended, Outcome outcome, boolean acceptedTwice) {
        boolean succeeded() {
            return outcome != null && outcome.succeeded();
        }
    }

    private record Fault(String name, Instant began, Instant ended) {
        boolean met(Attempt attempt) {
            return attempt.began().isBefore(ended) && attempt.ended().isAfter(began);
        }
    }

    @Test
    void nothingIsLostAndOnlyLoginsInFlightFail() throws IOException {
        Prerequisites.tool("apache2");
        RealNode.requirePostgres();
        try (Demo demo = new Demo().up("--with", "apache,postgres", "--instances", "2")) {
            CompletableFuture<?>[] clients = CITIZENS.keySet().stream()
                    .map(user ->
                            CompletableFuture.runAsync(() -> keepSigningIn(demo, user), job -> new Thread(job).start()))
                    .toArray(CompletableFuture[]::new);
            List<Fault> faults = new ArrayList<>();
            try {
                aRegistryChangeReachesTheOtherInstance(demo);
                during(faults, "kill -9", () -> kill(demo, "node-es-2"));
                demo.ciconia("restart", "node-es-2").succeeded();
                during(
                        faults,
                        "PostgreSQL restart",
                        () -> demo.ciconia("restart", "postgres").succeeded());
                Stream.of("create signing", "publish signing-2", "switch signing-2", "retire signing-1")
                        .forEach(step -> demo.ciconia(("keys --node ES " + step).split(" "))
                                .succeeded());
                goesOn();
            } finally {
                loading.set(false);
                CompletableFuture.allOf(clients).join();
            }
            judge(demo, faults);
        }
    }

    private void judge(Demo demo, List<Fault> faults) throws IOException {
        List<Attempt> successes = attempts.stream().filter(Attempt::succeeded).toList();
        assertThat(successes)
                .allSatisfy(one -> assertThat(one.outcome().attributes().get("givenName"))
                        .containsExactly(CITIZENS.get(one.user())));
        assertThat(successes.stream()
                        .map(one -> one.outcome().attributes().get("eIdentifier"))
                        .distinct())
                .doesNotContainNull()
                .hasSize(CITIZENS.size());
        assertThat(attempts)
                .noneMatch(Attempt::acceptedTwice)
                .allMatch(one -> one.succeeded() || faults.stream().anyMatch(fault -> fault.met(one)));
        for (String node : List.of("DE", "ES")) {
            demo.ciconia("audit", "verify", "--node", node).succeeded();
            List<JsonNode> sent = demo.ciconia("audit", "export", "--node", node)
                    .out()
                    .lines()
                    .map(JsonMapper.shared()::readTree)
                    .filter(one -> one.get("outcome").asString().equals("success"))
                    .toList();
            assertThat(sent)
                    .hasSizeBetween(successes.size(), attempts.size())
                    .map(one -> one.get("login"))
                    .doesNotHaveDuplicates();
            assertThat(sent.stream().map(one -> one.get("instance")).distinct()).hasSize(2);
        }
        DrillFigures.print(
                "Failover: %d logins, of which failed: %s, and none otherwise",
                attempts.size(),
                faults.stream()
                        .map(fault -> attempts.stream()
                                        .filter(one -> !one.succeeded() && fault.met(one))
                                        .count() + " at the " + fault.name())
                        .toList());
    }

    private void keepSigningIn(Demo demo, String user) {
        while (loading.get()) {
            Instant began = Instant.now();
            Outcome outcome = null;
            boolean twice = false;
            try (Journey journey = new Journey(demo, "ES", user, "/services/address")) {
                Visit answer = journey.before(Server.NODE_DE, "/saml/acs");
                outcome = journey.finish(answer);
                try (Journey other = new Journey(demo, "ES", user, "/services/address")) {
                    twice = outcome.succeeded()
                            && !other.open(answer)
                                    .page()
                                    .select("[name=SAMLResponse]")
                                    .isEmpty();
                }
            } catch (CommandFailure e) {
                System.out.println("A login broke off: " + e.getMessage());
            }
            attempts.add(new Attempt(user, began, Instant.now(), outcome, twice));
            java.util.concurrent.locks.LockSupport.parkNanos(
                    Duration.ofMillis(200).toNanos());
        }
    }

    /** A pooled connection that was used just before the fault is found dead up to a second later. */
    private void during(List<Fault> faults, String name, Runnable fault) {
        goesOn();
        Instant began = Instant.now();
        fault.run();
        faults.add(new Fault(name, began, Instant.now().plusSeconds(1)));
        goesOn();
    }

    private void goesOn() {
        int before = attempts.size();
        Await.until("logins go on", () -> attempts.size() > before + 8);
    }

    private static void kill(Demo demo, String name) {
        demo.data().requireRunning().processes().stream()
                .filter(process -> process.name().equals(name))
                .flatMap(process -> ProcessHandle.of(process.pid()).stream())
                .forEach(ProcessHandle::destroyForcibly);
    }

    private static void aRegistryChangeReachesTheOtherInstance(Demo demo) throws IOException {
        DemoAdmin first = new DemoAdmin(demo, Server.NODE_DE);
        String other = demo.layout().adminUrl(new Instance(Server.NODE_DE, 2)) + "/metrics";
        first.add("sp", "added", new HandmadeSp("saml").metadata(), "enabled", true)
                .ok();
        // The expiry metrics are made from the parties that logins use.
        DrillFigures.print(
                "A registry change reached the other instance in %d ms",
                Await.until(
                                "the change arrives",
                                () -> AdminApi.send("GET", other, null, "Authorization", "Bearer " + first.token())
                                        .body()
                                        .contains("party=\"added\""))
                        .toMillis());
    }
}
