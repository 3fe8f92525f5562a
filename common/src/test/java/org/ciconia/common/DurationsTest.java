package org.ciconia.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"500ms, 0.5", "90 S, 90", "2.5m, 150", "5min, 300", "1h, 3600"})
    void readsEachUnit(String text, double seconds) {
        assertThat(Durations.seconds(text)).contains(seconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"500", "-1s", "1d", "500ms", "1000000h"})
    void refusesWhatIsNotAWholeNumberOfSeconds(String text) {
        assertThatThrownBy(() -> Durations.wholeSeconds(text)).hasMessageContaining("is not a time such as");
    }
}
