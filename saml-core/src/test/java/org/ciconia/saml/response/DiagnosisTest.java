package org.ciconia.saml.response;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.saml.profile.Profile;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
    @Test
    void aTestLoginUsesUpItsIdsAsALoginDoes() {
        Supplier<TestReport> testLogin = new ProfileRoundTrip(Profile.named("stork"), Level.HIGH)
                .testLogins(
                        new Requirements(Level.LOW, List.of(Attribute.IDENTIFIER), List.of()),
                        new Identity(Level.LOW, Map.of(Attribute.IDENTIFIER, List.of("ES/DE/invented"))));

        assertThat(testLogin.get().problem()).isNull();
        assertThat(testLogin.get().problem()).isEqualTo("message-replayed");
    }
}
