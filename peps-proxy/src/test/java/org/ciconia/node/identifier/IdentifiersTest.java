package org.ciconia.node.identifier;

import static org.assertj.core.api.Assertions.assertThat;

import org.ciconia.identity.model.Country;
import org.junit.jupiter.api.Test;

class IdentifiersTest {
    private static final Country DE = new Country("DE");
    private final Identifiers identifiers =
            new Identifiers(new Country("ES"), "a secret of at least thirty-two characters");

    /** The expected values come from Python's hmac module. If they change, no service recognises its citizens any more. */
    @Test
    void theDerivationNeverChanges() {
        assertThat(identifiers.derive("https://idp.example", "lucía", DE))
                .isEqualTo("ES/DE/f35408572489279fbab71680a304fe60d3d8224c8be0d6623b6286c1fdf90e7a");
    }

    /** These values come from Python's hmac module too. */
    @Test
    void aPairwiseIdentifierNeverChanges() {
        assertThat(identifiers.pairwise("ES/DE/abc", "urn:shop"))
                .isEqualTo("ES/DE/e692e8f82bb55f374a1a4a9b015ca88cfe9e1efa3be9b269154f5f72fd8f99f4");
    }

    @Test
    void anIdpCannotReachAnothersCitizensByMovingTheBoundary() {
        assertThat(identifiers.derive("https://idp.example/a", "b", DE))
                .isNotEqualTo(identifiers.derive("https://idp.example/", "ab", DE));
    }

    @Test
    void twoCountriesCannotMatchTheirRecords() {
        assertThat(identifiers.derive("idp", "a", DE).substring(6))
                .isNotEqualTo(identifiers.derive("idp", "a", new Country("FR")).substring(6));
    }
}
