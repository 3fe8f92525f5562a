package org.ciconia.oidc.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ciconia.oidc.metadata.Samples.SECRET;
import static org.ciconia.oidc.metadata.Samples.TRUST;
import static org.ciconia.oidc.metadata.Samples.findings;
import static org.ciconia.oidc.metadata.Samples.provider;
import static org.ciconia.oidc.metadata.Samples.settings;

import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.Definition;
import org.ciconia.oidc.party.OpenIdProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProviderCheckTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'issuer': null                                                | error discovery-invalid: It names no issuer
        'issuer': 'https://op.example?a'                              | error discovery-invalid: The issuer must have no query
        'token_endpoint': null                                        | error discovery-invalid: token_endpoint is missing
        'token_endpoint': 'http://op.example/token'                   | error discovery-invalid: In token_endpoint
        'end_session_endpoint': 'javascript:alert(1)'                 | error discovery-invalid: In end_session_endpoint
        'require_pushed_authorization_requests': true                 | error discovery-invalid: It takes only pushed
        'response_types_supported': ['id_token']                      | error provider-unsupported: response_types
        'code_challenge_methods_supported': ['plain']                 | error provider-unsupported: code_challenge
        'id_token_signing_alg_values_supported': ['HS256', 'none']    | error provider-unsupported: id_token_signing
        'token_endpoint_auth_methods_supported': ['client_secret_post'] | error client-authentication: It takes only
        'token_endpoint_auth_signing_alg_values_supported': ['PS256'] | error client-authentication: token_endpoint_auth_signing
        'code_challenge_methods_supported': null                      | warning provider-undeclared
        'acr_values_supported': ['gold']                              | warning acr-unmapped
        'ciconia_test_idp': true                                      | warning test-idp
        """)
    void eachFaultIsNamed(String change, String finding) {
        assertThat(findings(settings("idp"), provider(change)))
                .singleElement()
                .asString()
                .startsWith(finding);
    }

    @Test
    void settingsAnswerItsFindings() {
        assertThat(findings(
                        settings("idp", "client-secret", SECRET, "contexts", "gold=high"),
                        provider("'acr_values_supported': ['gold', '" + Level.LOW.uri()
                                + "'], 'token_endpoint_auth_methods_supported': ['client_secret_post']")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/.well-known/openid-configuration"})
    void itsIssuerMustBeWhereItWasFetchedFrom(String ending) {
        assertThat(findings(settings("idp", "metadata", "https://op.example" + ending), provider("")))
                .isEmpty();
        assertThat(findings(
                        settings("idp", "metadata", "https://op.example" + ending),
                        provider("'issuer': 'https://op.example/'")))
                .isEmpty();
        assertThat(findings(settings("idp", "metadata", "https://op.example/other" + ending), provider("")))
                .singleElement()
                .asString()
                .startsWith("error issuer-mismatch");
    }

    @Test
    void aTestIdpIsNotEnabledOnARealNode() {
        assertThatThrownBy(() -> TRUST.admit(settings("idp", "enabled", "true"), provider("'ciconia_test_idp': true")))
                .hasMessageContaining("allow-test-idps");
    }

    @Test
    void itsSecretIsSealedAlikeEachTimeAndOnlyForThisNode() {
        Definition given = settings("idp", "client-secret", SECRET);
        byte[] document = provider("'token_endpoint_auth_methods_supported': null");
        Definition stored = TRUST.admit(given, document).definition();

        assertThat(stored.toMap().toString()).doesNotContain(SECRET);
        assertThat(TRUST.admit(given, document).definition()).isEqualTo(stored);
        assertThat(((OpenIdProvider) TRUST.admit(stored, document).party())
                        .account()
                        .secret())
                .isEqualTo(SECRET);
        assertThatThrownBy(() -> OidcTrust.withoutNode().admit(stored, document))
                .hasMessageContaining("another node");
        byte[] other = provider("'issuer': 'https://other.example', 'token_endpoint_auth_methods_supported': null");
        assertThatThrownBy(() -> TRUST.admit(stored, other)).hasMessageContaining("another issuer");
    }
}
