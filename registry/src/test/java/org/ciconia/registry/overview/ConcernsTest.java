package org.ciconia.registry.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.registry.party.Traffic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConcernsTest {
    @ParameterizedTest
    @CsvSource({
        // successes, failures, refused, asked, answered
        "0, 0, 0, 0, 0, ",
        "0, 1, 0, 1, 1, logins-failing",
        "1, 2, 0, 3, 3, ",
        "2, 3, 0, 5, 5, logins-failing",
        "3, 3, 0, 6, 6, ",
        "2, 0, 9, 5, 2, logins-failing",
        "2, 0, 900, 3, 2, ",
        "0, 0, 2, 0, 0, ",
        "0, 0, 3, 0, 0, logins-failing",
        "0, 0, 0, 4, 0, ",
        "0, 0, 0, 5, 0, no-answers",
        "30, 0, 0, 100, 30, "
    })
    void loginsNeedAttentionWhenMostFail(
            long successes, long failures, long refused, long asked, long answered, String code) {
        Traffic traffic = new Traffic(
                successes, Map.of("audience-wrong", failures), Map.of("signature-invalid", refused), asked, answered);

        assertThat(LoginConcerns.judge("idp", traffic, traffic).map(Concern::code))
                .isEqualTo(Optional.ofNullable(code));
    }

    @Test
    void aGoodMorningDoesNotHideABadLastHour() {
        Map<String, Long> failures = Map.of("audience-wrong", 9L);

        assertThat(LoginConcerns.judge(
                                "idp",
                                new Traffic(1, failures, Map.of(), 10, 10),
                                new Traffic(991, failures, Map.of(), 1000, 1000))
                        .map(Concern::message))
                .contains("In the last two hours, 9 of its 10 logins failed, with audience-wrong.");
    }

    @Test
    void ourOwnKeyEndsWithItsAuthority() {
        KeyMaker maker = new KeyMaker(Clock.systemUTC());
        Credential authority = new KeyMaker(in(-100)).authority("authority");
        Credential signer = maker.forMetadata("metadata", authority);
        KeyRing ring = new KeyRing(List.of(maker.onCurve("signing")), List.of(), signer);
        int authorityDays = 3 * 365 - 100;

        assertThat(new KeyConcerns(Optional.of(ring), in(authorityDays - 35)).concerns())
                .isEmpty();
        assertThat(new KeyConcerns(Optional.of(ring), in(authorityDays - 25)).concerns())
                .map(found -> found.urgency() + " " + found.message())
                .singleElement()
                .asString()
                .startsWith("SOON A certificate of our metadata key expires on");
        assertThat(new KeyConcerns(Optional.of(ring), in(3 * 365 + 1)).concerns())
                .map(Concern::urgency)
                .containsExactly(Concern.Urgency.NOW, Concern.Urgency.NOW);
    }

    private static Clock in(int days) {
        return Clock.offset(Clock.systemUTC(), Duration.ofDays(days));
    }
}
