package org.ciconia.cli.registry;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class PartyFormatterTest {
    @Test
    void aSchemeShowsEachIssuerAndNoMetadataOfOurs() {
        String shown = """
            {"name": "wallet", "kind": "idp", "profile": "wallet", "ourMetadata": [], "toRegister": {},
             "metadata": {"issuers": [{"id": "one", "identifier": "tax_number"}, {"id": "two", "signer": "CN=Two"}]}}""";

        assertThat(PartyFormatter.party(JsonMapper.shared().readTree(shown)))
                .contains("  issuer one: identifier tax_number", "  issuer two: no identifier, signer CN=Two")
                .noneMatch(line -> line.contains("Our metadata"));
    }
}
