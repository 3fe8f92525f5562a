package org.ciconia.web.admission;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OverloadTest {
    private final Overload overload = new Overload(0);

    @Test
    void aBurstIsServedAndALastingQueueIsNot() {
        assertThat(sheds(false, 10.0)).isFalse();
        assertThat(sheds(true, 11.9)).isFalse();
        assertThat(sheds(true, 12.1)).isTrue();
        assertThat(sheds(false, 12.2)).isFalse();
        assertThat(sheds(true, 12.3))
                .as("the next queue, while it is still busy")
                .isTrue();
        assertThat(sheds(false, 18.0)).isFalse();
        assertThat(sheds(true, 18.1)).as("a burst after it has recovered").isFalse();
    }

    private boolean sheds(boolean queueing, double second) {
        return overload.sheds(queueing, (long) (second * 1e9));
    }
}
