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

    @Test
    void aSchemeThatCannotYetServeSaysWhy() {
        String saved = """
                {"name": "wallet", "version": 1, "profile": "wallet", "enabled": true, "level": "low", "definition": {},
                 "findings": [{"code": "access-certificate-missing", "severity": "error"}]}""";
        JsonMapper json = JsonMapper.shared();

        assertThat(PartyFormatter.saved(json.readTree(saved))).last().asString().contains("enabled, but not offered");
        assertThat(PartyFormatter.levelHint(json.readTree(saved)))
                .singleElement()
                .asString()
                .contains("as low", "--level high");
        assertThat(PartyFormatter.levelHint(json.readTree(saved.replace("{},", "{\"level\": \"low\"},"))))
                .isEmpty();
    }
}
