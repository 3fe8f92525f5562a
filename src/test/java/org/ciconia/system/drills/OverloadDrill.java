package org.ciconia.system.drills;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.ciconia.devkit.bench.Driver;
import org.ciconia.system.support.DrillFigures;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Offers three times the capacity for a minute, whether or not earlier logins have ended. The node is held to one core and given the JDK's slower
 * provider, so that the other core is enough to overload it.
 */
@Tag("drill")
class OverloadDrill {
    private record Ending(double second, double millis, int status) {}

    @Test
    void completedLoginsStayNearCapacity() throws Exception {
        String taskset = Prerequisites.tool("taskset");
        try (RealNode node = new RealNode(true, Map.of(), "-DnativeCrypto=false", "-XX:TieredStopAtLevel=1")) {
            Run.of(taskset, "-acp", "0", String.valueOf(node.server().process().pid()))
                    .succeeded();
            node.driver().run(300, 8, 200);
            long began = System.nanoTime();
            node.driver().run(400, 8, 200);
            double capacity = 400 / ((System.nanoTime() - began) / 1e9);

            List<Ending> before = offer(node, capacity / 3, 10);
            List<Ending> during = offer(node, 3 * capacity, 60);
            List<Ending> after = offer(node, capacity / 3, 10);

            assertThat(during).map(Ending::status).containsOnly(200, 503);
            assertThat(after.stream().filter(one -> one.second() > 7))
                    .isNotEmpty()
                    .allMatch(one -> one.status() == 200);
            DrillFigures.print(
                    "Overload: capacity %.1f/s; at three times that, %.0f%% of it completed, in a median %.0f ms, and a 503 took %.0f ms. Median login before %.0f ms, in the 10 s after %.0f ms",
                    capacity,
                    100
                            * during.stream()
                                    .filter(one -> one.status() == 200 && one.second() + one.millis() / 1e3 <= 60)
                                    .count()
                            / 60.0
                            / capacity,
                    median(during, 200),
                    median(during, 503),
                    median(before, 200),
                    median(after, 200));
        }
    }

    private static List<Ending> offer(RealNode node, double rate, int seconds) {
        ExecutorService browsers = Executors.newCachedThreadPool();
        List<CompletableFuture<Ending>> endings = new ArrayList<>();
        Random random = new Random(1);
        long start = System.nanoTime();
        for (double second = 0; second < seconds; second -= Math.log(1 - random.nextDouble()) / rate) {
            double planned = second;
            java.util.concurrent.locks.LockSupport.parkNanos(start + (long) (planned * 1e9) - System.nanoTime());
            endings.add(CompletableFuture.supplyAsync(() -> node.driver().login(1), browsers)
                    .handle((identifier, thrown) -> new Ending(
                            planned,
                            (System.nanoTime() - start) / 1e6 - planned * 1e3,
                            thrown == null
                                    ? 200
                                    : thrown.getCause() instanceof Driver.Declined declined ? declined.status() : 0)));
        }
        browsers.shutdown();
        return endings.stream().map(CompletableFuture::join).toList();
    }

    private static double median(List<Ending> endings, int status) {
        double[] sorted = endings.stream()
                .filter(one -> one.status() == status)
                .mapToDouble(Ending::millis)
                .sorted()
                .toArray();
        return sorted[sorted.length / 2];
    }
}
