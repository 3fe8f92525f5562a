package org.ciconia.saml.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.Finding;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.trust.PartyTrust;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CacheDurationTest {
    @ParameterizedTest
    @CsvSource({
        "PT10M, PT1H, P1D, PT10M",
        "P1Y, P0Y0M0DT0H20M0.000S, P1M, PT20M",
        "P99999999999999999999Y, P2D, PT90.5S, PT90S",
        "-PT1H, PT1H, PT1H, PT0S"
    })
    void theShortestHoldsAfterPicking(String group, String entity, String role, Duration shortest) {
        assertThat(CacheDuration.shortestIn(picked(group, entity, role, "").documents()))
                .contains(shortest);
    }

    @Test
    void whatCannotBeFollowedIsNamed() {
        String more = "<AffiliationDescriptor/><AdditionalMetadataLocation/>";
        assertThat(picked("3600", "PT1H", "PT1H", more).findings())
                .extracting(Finding::code)
                .contains("cache-duration-invalid", "affiliation-unsupported", "metadata-location-unused");
    }

    private static PartyCheck.Result picked(String group, String entity, String role, String more) {
        String aggregate = """
                <EntitiesDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" cacheDuration="%s">
                <EntityDescriptor entityID="urn:other" cacheDuration="PT1S"/>
                <EntityDescriptor entityID="urn:one" cacheDuration="%s"><IDPSSODescriptor cacheDuration="%s"/>%s
                </EntityDescriptor></EntitiesDescriptor>""".formatted(group, entity, role, more);
        return PartyTrust.examine(
                Definition.of(Map.of("kind", "idp", "entityId", "urn:one")),
                Published.whole(List.of(aggregate.getBytes(UTF_8))),
                Vocabulary.STANDARD,
                Clock.systemUTC());
    }
}
