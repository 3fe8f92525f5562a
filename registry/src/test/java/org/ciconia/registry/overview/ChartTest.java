package org.ciconia.registry.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.ciconia.registry.overview.Chart.Bar;
import org.ciconia.registry.overview.Chart.Series;
import org.ciconia.registry.overview.Chart.Span;
import org.ciconia.registry.party.Outcomes.Count;
import org.junit.jupiter.api.Test;

class ChartTest {
    private static final Instant NOW = Instant.parse("2026-03-02T10:30:00Z");
    private static final List<Count> LOGINS = List.of(
            at("01-31T23", "success", 1000),
            at("02-01T00", "success", 5),
            at("03-01T10", "success", 7),
            at("03-01T11", "value-consent-refused", 2),
            at("03-02T10", "success", 4300),
            at("03-02T10", "audience-wrong", 1));
    private static final List<Count> REFUSALS = List.of(at("03-01T11", "signature-invalid", 3));

    @Test
    void theDayHasABarForEachHour() {
        List<Bar> bars = Chart.of(Span.DAY, NOW, LOGINS, REFUSALS).bars();

        assertThat(bars)
                .hasSize(24)
                .filteredOn(bar -> bar.total() > 0)
                .containsExactly(
                        new Bar("11:00", Map.of(Series.CANCELLED, 2L, Series.REFUSED, 3L)),
                        new Bar("10:00", Map.of(Series.SUCCEEDED, 4300L, Series.FAILED, 1L)));
    }

    @Test
    void theMonthHasABarForEachDay() {
        Chart month = Chart.of(Span.MONTH, NOW, LOGINS, REFUSALS);

        assertThat(month.bars()).hasSize(30).first().isEqualTo(new Bar("1 Feb", Map.of(Series.SUCCEEDED, 5L)));
        assertThat(month.total(Series.SUCCEEDED)).isEqualTo(4312);
    }

    @Test
    void oneFailureAmongThousandsCanBeSeen() {
        Chart day = Chart.of(Span.DAY, NOW, LOGINS, List.of());

        assertThat(day.scale()).isEqualTo(5000);
        assertThat(day.boxes()).map(Chart.Box::height).containsExactly(2, 2, 95);
    }

    private static Count at(String hour, String outcome, long number) {
        return new Count(Instant.parse("2026-" + hour + ":00:00Z"), outcome, number);
    }
}
