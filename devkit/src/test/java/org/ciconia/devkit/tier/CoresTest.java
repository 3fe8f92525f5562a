package org.ciconia.devkit.tier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class CoresTest {
    @Test
    void readsListsAsLinuxWritesThem() {
        assertThat(Cores.parse("0-2,8,10-11\n")).containsExactly(0, 1, 2, 8, 10, 11);
    }

    @Test
    void theGeneratorKeepsACore() {
        assertThatThrownBy(() -> Cores.divide(Optional.of(Runtime.getRuntime().availableProcessors())))
                .hasMessageStartingWith("knee.cores");
    }
}
