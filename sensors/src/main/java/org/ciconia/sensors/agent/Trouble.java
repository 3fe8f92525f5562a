package org.ciconia.sensors.agent;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Logs a fault when it begins, changes and ends, and not each time that it is met. */
final class Trouble {
    private final Consumer<String> log;
    private final String recovery;
    private volatile @Nullable String current;

    Trouble(Consumer<String> log, String recovery) {
        this.log = log;
        this.recovery = recovery;
    }

    Optional<String> current() {
        return Optional.ofNullable(current);
    }

    void met(String fault) {
        if (!fault.equals(current)) {
            log.accept(fault);
        }
        current = fault;
    }

    void over() {
        if (current != null) {
            log.accept(recovery);
        }
        current = null;
    }
}
