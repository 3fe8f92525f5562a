package org.ciconia.registry.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.ciconia.identity.problem.ErrorCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CaseTest {
    @ParameterizedTest
    @EnumSource
    void everyCodeHasACauseAndAFixOfItsOwn(ErrorCode error) {
        assertThat(with(error.code()).cause()).isNotEqualTo(with("unheard-of").cause());
        assertThat(with(error.code()).fix()).isNotEqualTo(with("unheard-of").fix());
    }

    private static Case with(String code) {
        return new Case("7KQ2M-XW9TD", Instant.EPOCH, code, Blame.PARTY, "idp", "", "", "", "");
    }
}
