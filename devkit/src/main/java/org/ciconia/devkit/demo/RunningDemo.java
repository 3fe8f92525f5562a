package org.ciconia.devkit.demo;

import java.time.Duration;
import java.util.List;
import org.ciconia.command.Waiting;

/** The processes that {@code up} started. */
public record RunningDemo(Layout layout, List<DemoProcess> processes) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    boolean isAlive() {
        return processes.stream().anyMatch(DemoProcess::isAlive);
    }

    /** Asks each process to stop, and ends those that will not. */
    void stop() {
        processes.forEach(process -> process.handle().ifPresent(ProcessHandle::destroy));
        if (!awaitExit()) {
            processes.forEach(process -> process.handle().ifPresent(handle -> {
                handle.descendants().forEach(ProcessHandle::destroyForcibly);
                handle.destroyForcibly();
            }));
            awaitExit();
        }
    }

    private boolean awaitExit() {
        return Waiting.until(() -> !isAlive(), PATIENCE);
    }
}
