package org.ciconia.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class WaitingTest {
    private static final Duration PATIENCE = Duration.ofMillis(300);

    private final AtomicLong polls = new AtomicLong();

    @Test
    void waitsBeyondItsPatienceWhileThereIsProgress() {
        assertThat(Waiting.until(() -> polls.incrementAndGet() == 4, polls::get, PATIENCE))
                .isTrue();
    }

    @Test
    void givesUpWhenThereIsNoProgress() {
        assertThat(Waiting.until(() -> polls.incrementAndGet() == 4, () -> 7, PATIENCE))
                .isFalse();
    }

    @Test
    void givesUpOnAProcessThatIsBusyForEver() {
        assertThat(Waiting.until(() -> false, polls::incrementAndGet, Duration.ofMillis(30)))
                .isFalse();
    }
}
