package org.ciconia.system.support;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ciconia.testkit.Run;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Prints the slowest test classes after the system tests, which are the build's last. The modules' times come from their reports. */
public final class SlowestClasses implements TestExecutionListener {
    private static final int SHOWN = 15;
    private static final Pattern REPORT = Pattern.compile("Time elapsed: ([\\d.]+) s.* in ([\\w.]+)");

    private final Map<TestIdentifier, Long> began = new ConcurrentHashMap<>();
    private final Map<String, Double> seconds = new ConcurrentHashMap<>();

    @Override
    public void executionStarted(TestIdentifier test) {
        began.put(test, System.nanoTime());
    }

    /** A parameterized class finishes once for each argument and then as a whole, so the longest time counts. */
    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        double taken = (System.nanoTime() - began.remove(test)) / 1e9;
        if (test.getSource().orElse(null) instanceof ClassSource source) {
            seconds.merge(source.getClassName(), taken, Math::max);
        }
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        if (seconds.isEmpty()) {
            return;
        }
        Modules.names().forEach(this::readReports);
        System.out.println(seconds.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(SHOWN)
                .map(one -> String.format(Locale.ROOT, "%7.1f s  %s", one.getValue(), one.getKey()))
                .collect(Collectors.joining("\n", "The slowest test classes (system tests run side by side):\n", "")));
    }

    private void readReports(String module) {
        File[] reports = Run.HOME
                .resolve(module + "/target/surefire-reports")
                .toFile()
                .listFiles((folder, name) -> name.endsWith(".txt"));
        for (File report : reports == null ? new File[0] : reports) {
            try {
                REPORT.matcher(Files.readString(report.toPath(), StandardCharsets.ISO_8859_1))
                        .results()
                        .limit(1)
                        .forEach(found -> seconds.put(found.group(2), Double.valueOf(found.group(1))));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
