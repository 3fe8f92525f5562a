package org.ciconia.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FetchSettingsTest {
    @ParameterizedTest
    @CsvSource({"PT10M, P9D, PT10M", "PT6H, P9D, PT1H", "PT0S, P9D, PT1M", "PT10M, PT8M, PT4M"})
    void theNextFetchFollowsCacheDuration(Duration cacheDuration, Duration validFor, Duration next) {
        FetchSettings settings = new FetchSettings(List.of(), null, null, Duration.ofSeconds(30), Duration.ofHours(1));
        assertThat(settings.nextAfterSuccess(
                        Instant.EPOCH, Optional.of(Instant.EPOCH.plus(validFor)), Optional.of(cacheDuration)))
                .isEqualTo(Instant.EPOCH.plus(next));
    }
}
