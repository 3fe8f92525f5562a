package org.ciconia.loadtest.gatling;

import static io.gatling.javaapi.core.CoreDsl.constantConcurrentUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.http;

import io.gatling.javaapi.core.PopulationBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.ciconia.loadtest.measure.Rig;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.workload.FormLogin;

/** Offers load through Gatling. Each login is a new virtual user, with its own cookies and connections. */
public final class GatlingRig implements Rig {
    private static final int USERS = 1000;

    private final Turnstile turnstile = new Turnstile();
    private final Random random = new Random();
    private final FormLogin login;

    public GatlingRig(FormLogin login) {
        this.login = login;
    }

    /** A pool that is topped up as users end. The plan alone decides when they start, so arrivals stay open. */
    public PopulationBuilder users(Duration longest) {
        return scenario("login")
                .exec(turnstile, Walker.chain())
                .injectClosed(constantConcurrentUsers(USERS).during(longest))
                .protocols(http.disableFollowRedirect()
                        .disableCaching()
                        .hostNameAliases(Map.of("localhost", List.of("::1"))));
    }

    @Override
    public Step hold(double rate, double seconds) {
        List<CompletableFuture<Sample>> started = new ArrayList<>();
        long began = System.nanoTime();
        try {
            for (double planned = gap(rate); planned < seconds; planned += gap(rate)) {
                started.add(start(planned, began + (long) (planned * 1e9)));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return new Step(
                rate, seconds, started.stream().map(CompletableFuture::join).toList());
    }

    private CompletableFuture<Sample> start(double planned, long due) throws InterruptedException {
        while (System.nanoTime() < due) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
        CompletableFuture<Sample> sample = new CompletableFuture<>();
        turnstile.admit(new Attempt(
                login,
                failure ->
                        sample.complete(new Sample(planned, (System.nanoTime() - due) / 1e9, failure.orElse(null)))));
        return sample;
    }

    private double gap(double rate) {
        return random.nextExponential() / rate;
    }
}
