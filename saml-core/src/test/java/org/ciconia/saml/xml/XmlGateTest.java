package org.ciconia.saml.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ciconia.identity.model.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XmlGateTest {
    private final XmlGate gate = new XmlGate(Limits.DEFAULT.messageBytes(), 64);

    @ParameterizedTest
    @CsvSource({
        "<a/>x, UTF-8",
        "<a/>x, UTF-16",
        "<a/>x, IBM037",
        "<?a?>, UTF-8",
        "<![CDATA[]]>x, UTF-8",
        "<a b=\"\" c=\"\" d=\"\"/>, UTF-8"
    })
    void aMessageOfManyNodesIsRefusedBeforeItsTreeIsBuilt(String piece, String encoding) {
        String xml = "<?xml version='1.0' encoding='" + encoding + "'?><r>" + piece.repeat(120_000 / piece.length())
                + "</r>";

        assertThatThrownBy(() -> gate.message(xml.getBytes(encoding))).hasMessageContaining("at most 10000 elements");
    }

    @Test
    void aLargeMessageOfFewNodesPasses() {
        assertThat(gate.message(("<r>" + "a&amp;\n".repeat(36_000) + "z</r>").getBytes(UTF_8))
                        .text())
                .hasSize(108_001);
    }
}
