package org.ciconia.cli.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class AuditCommandTest {
    @Test
    void everyCellIsQuotedAndNoneIsAFormulaOrARoundedNumber() {
        Map<String, String> record = Map.of("at", "now", "party", "=1+1", "entityId", "a \"b\", c", "mac", "007");

        assertThat(AuditCommand.csvRow(JsonMapper.shared().valueToTree(record)).replace('"', '|'))
                .isEqualTo("|now|,||,||,||,||,|'=1+1|,|a ||b||, c|,||,||,||,||,|'007|");
    }
}
