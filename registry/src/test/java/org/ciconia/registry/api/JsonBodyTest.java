package org.ciconia.registry.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import org.ciconia.registry.party.Uploads;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonBodyTest {
    @Test
    void smallDocumentsWithinTheLimitAreRead() throws IOException {
        assertThat(read("a", 23).get("metadata")).isEqualTo(Collections.nCopies(23, "a".repeat(1 << 20)));
    }

    @ParameterizedTest
    @CsvSource({"a, 25", "Ω, 13"})
    void theLimitCountsTheMemoryThatTextTakes(String letter, int documents) {
        assertThatThrownBy(() -> read(letter, documents)).hasMessageContaining("may hold 24 MiB");
    }

    private static Map<String, Object> read(String letter, int documents) throws IOException {
        String list = String.join(",", Collections.nCopies(documents, '"' + letter.repeat(1 << 20) + '"'));
        try (Uploads uploads = new Uploads()) {
            return new JsonBody(uploads)
                    .party(new ByteArrayInputStream(("{\"metadata\": [" + list + "]}").getBytes(UTF_8)));
        }
    }
}
