package org.ciconia.identity.party;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FieldTest {
    @Test
    void aSchemesHelpSpeaksOfNoOtherKindOfParty() {
        assertThat(Field.optionsOf(PartyKind.IDP, Protocol.WALLET))
                .filteredOn(field -> field != Field.PROFILE)
                .map(field -> field.help(Protocol.WALLET))
                .isNotEmpty()
                .allSatisfy(help -> assertThat(help).doesNotContain("service", "peer", "THEIRS", "entity ID"));
        assertThat(Field.LEVEL.help(Protocol.SAML)).isEqualTo(Field.LEVEL.help());
    }
}
