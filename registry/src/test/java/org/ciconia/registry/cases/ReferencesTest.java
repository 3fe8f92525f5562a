package org.ciconia.registry.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReferencesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "7KQ2M-XW9TD",
                " 7kq2mxw9td\n",
                "7 k q 2 m - x w 9 t d",
                "7KQ 2MX W9 TD",
                "7KQ2M\u2013XW9TD",
                "7KQ2M\u00a0XW9TD",
                "７ＫＱ２Ｍ－ＸＷ９ＴＤ",
                "7κq2μ-χw9τd",
                "Reference: 7KQ2M-XW9TD.",
                "it says cross-check, ref 7kq2m xw9td, call 23456-78923",
                "https://node.example/problem?code=busy&reference=7KQ2M-XW9TD&from=portal"
            })
    void aReferenceIsFoundAsPeopleGiveIt(String text) {
        assertThat(References.in(text).possible()).contains("7KQ2M-XW9TD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "7KQ2M-XW9T", "7KQ2M-XW9TDD", "please cross-check the error", "call me on 23456-78923"})
    void otherTextIsNotTakenForOne(String text) {
        assertThat(References.in(text).likeliest()).isEmpty();
    }

    @Test
    void eachOfTwoIsMeant() {
        assertThat(References.in("first 7KQ2M-XW9TD, then abcde-fghjk").likeliest())
                .containsExactly("7KQ2M-XW9TD", "ABCDE-FGHJK");
    }

    @Test
    void aLongTextIsRefused() {
        assertThatThrownBy(() -> References.in("a ".repeat(501))).hasMessageContaining("at most 1000 characters");
    }
}
