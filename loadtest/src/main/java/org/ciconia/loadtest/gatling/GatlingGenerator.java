package org.ciconia.loadtest.gatling;

import static io.gatling.javaapi.core.CoreDsl.constantConcurrentUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static java.util.Objects.requireNonNull;

import io.gatling.javaapi.core.PopulationBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.measure.Generator;
import org.ciconia.loadtest.measure.HopTime;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.measure.UsageMeter;
import org.ciconia.loadtest.options.Pacing;
import org.ciconia.loadtest.subject.LoadTarget;

/** Offers load through Gatling. Each login is a new virtual user, with its own cookies and connections. */
public final class GatlingGenerator implements Generator {
    private static final int MOST_HOP_NAMES = 40;
    private static final Duration LONGEST_RUN = Duration.ofDays(30);
    private static final Duration LONGEST_DRAIN = Duration.ofMinutes(2);

    private final LoadTarget subject;
    private final Pacing pacing;
    private final Map<Boolean, UserPool> byIpv6 = new HashMap<>();
    private final Random random = new Random();

    public GatlingGenerator(LoadTarget subject, Pacing pacing) {
        this.subject = subject;
        this.pacing = pacing;
        pacing.bounds()
                .mixes()
                .forEach(mix -> mix.families()
                        .forEach(ipv6 ->
                                byIpv6.put(ipv6, new UserPool(subject.hosts().pinnedTo(ipv6), pacing.reuse()))));
    }

    /** Gatling keeps each pool of idle users full. Our own schedule starts them, so the arrivals stay open-loop. */
    public List<PopulationBuilder> populations() {

        return byIpv6.entrySet().stream()
                .map(pool -> scenario(pool.getKey() ? "IPv6" : "IPv4")
                        .exec(pool.getValue())
                        .injectClosed(constantConcurrentUsers(pacing.users()).during(LONGEST_RUN)))
                .toList();
    }

    /** Tries one login over each IP version, so that a wrong password or certificate stops the run before any load. */
    public void tryOnce() {
        byIpv6.forEach((ipv6, pool) -> {
            while (pool.waiting() < pacing.users()) {
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
            Attempt attempt = new Attempt(subject.workload().next(), subject, 0, System.nanoTime(), hop -> {});
            pool.admit(attempt);
            String failure = awaited(attempt.sample()).failure();
            if (failure != null) {
                throw new CommandFailure("the first try over " + (ipv6 ? "IPv6" : "IPv4")
                        + " failed, so no load was sent: " + failure + ".");
            }
        });
    }

    @Override
    public Step hold(Load load) {
        Map<String, HopTime> hops = Collections.synchronizedMap(new LinkedHashMap<>());
        List<CompletableFuture<Sample>> attempts = new ArrayList<>();
        UsageMeter watch = new UsageMeter(subject.meters());
        long began = System.nanoTime();
        double planned = gap(load);
        for (; planned < load.seconds(); planned += gap(load)) {
            boolean ipv6 = random.nextDouble() < load.mix().ipv6Share();
            long due = began + (long) (planned * 1e9);
            Attempt attempt = new Attempt(subject.workload().next(), subject, planned, due, hop -> add(hops, hop));
            sleepUntil(due);
            if (!requireNonNull(byIpv6.get(ipv6)).admit(attempt)) {
                break;
            }
            attempts.add(attempt.sample());
        }
        Load held = new Load(load.phase(), load.mix(), load.rate(), Math.min(planned, load.seconds()));
        sleepUntil(began + (long) (held.seconds() * 1e9));
        List<Sample> samples = attempts.stream().map(GatlingGenerator::awaited).toList();
        return new Step(held, samples, List.copyOf(hops.values()), watch.stop(planned < load.seconds()));
    }

    @Override
    public double now() {
        return System.nanoTime() / 1e9;
    }

    /** The number of names is limited, because paths with an id in them would give each request its own. */
    private static void add(Map<String, HopTime> hops, HopTime hop) {
        HopTime named = hops.size() < MOST_HOP_NAMES || hops.containsKey(hop.name())
                ? hop
                : new HopTime(hop.server(), "other", 1, hop.seconds());
        hops.merge(named.name(), named, HopTime::plus);
    }

    private static Sample awaited(CompletableFuture<Sample> sample) {
        return sample.orTimeout(LONGEST_DRAIN.toSeconds(), TimeUnit.SECONDS).join();
    }

    private static void sleepUntil(long nanos) {
        while (System.nanoTime() - nanos < 0) {
            LockSupport.parkNanos(nanos - System.nanoTime());
        }
    }

    private double gap(Load load) {
        return random.nextExponential() / load.rate();
    }
}
