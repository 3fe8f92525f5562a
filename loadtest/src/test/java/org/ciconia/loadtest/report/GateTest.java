package org.ciconia.loadtest.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.ciconia.loadtest.knee.Interval;
import org.ciconia.loadtest.knee.Verdict;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.options.KitOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    private static final QualityGate.Baseline BASELINE =
            new QualityGate.Baseline("login", "ipv6", new Interval(50, 45, 55), Optional.empty(), 0);

    @ParameterizedTest
    @CsvSource({"46, 50, false", "42, 46, true", "70, 77, false"})
    void failsOnlyOnADropThatTheIntervalsDoNotExplain(double rate, double high, boolean fails) {
        QualityGate gate = new QualityGate(Optional.empty(), Optional.of(BASELINE));
        assertThat(gate.complaint(Verdict.FOUND, new Interval(rate, rate - 4, high), 0, Optional.of(BASELINE.knee()))
                        .isPresent())
                .isEqualTo(fails);
    }

    @Test
    void aLeastKneeIsMetByAKneeOrByARateThatWasSustained() {
        QualityGate gate = new QualityGate(Optional.of(40.0), Optional.empty());

        assertThat(gate.complaint(Verdict.FOUND, new Interval(39, 35, 43), 45, Optional.empty()))
                .isPresent();
        assertThat(gate.complaint(Verdict.FOUND, new Interval(41, 35, 43), 45, Optional.empty()))
                .isEmpty();
        assertThat(gate.complaint(Verdict.NOT_REACHED, null, 45, Optional.empty()))
                .isEmpty();
        assertThat(gate.complaint(Verdict.NOT_REACHED, null, 30, Optional.empty()))
                .isPresent();
        assertThat(gate.complaint(Verdict.TOO_FEW_SAMPLES, null, 45, Optional.empty()))
                .isPresent();
        assertThat(gate.complaint(Verdict.GENERATOR_LIMITED, null, 45, Optional.empty()))
                .isPresent();
    }

    @Test
    void aHealthyRunWithoutAKneeCanBeABaseline(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("old.json"), "{\"verdict\": \"not-reached\", \"knee\": null, \"sustained\": 50}");
        QualityGate gate = QualityGate.read(new KitOptions(Map.of("knee.baseline", "old.json"), folder));
        Optional<Interval> before = gate.baseline().map(QualityGate.Baseline::knee);

        assertThat(gate.complaint(Verdict.NOT_REACHED, null, 50, before)).isEmpty();
        assertThat(gate.complaint(Verdict.FOUND, new Interval(40, 36, 44), 42, before))
                .isPresent();
    }

    @Test
    void aBaselineOnOtherCoresIsRefused() {
        assertThatThrownBy(() -> new QualityGate(Optional.empty(), Optional.of(BASELINE))
                        .requireComparableWith(Conditions.onOwnCores(2)))
                .hasMessageContaining("numbered 0, and now 2");
    }

    @Test
    void aBaselineOfAnotherFamilyIsRefused() {
        assertThatThrownBy(() ->
                        new QualityGate(Optional.empty(), Optional.of(BASELINE)).requireComparableWith("login", "ipv4"))
                .hasMessageContaining("over ipv6");
    }
}
