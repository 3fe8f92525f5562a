package org.ciconia.oidc.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ciconia.oidc.metadata.Samples.SECRET;
import static org.ciconia.oidc.metadata.Samples.TRUST;
import static org.ciconia.oidc.metadata.Samples.client;
import static org.ciconia.oidc.metadata.Samples.findings;
import static org.ciconia.oidc.metadata.Samples.settings;

import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import java.util.Base64;
import java.util.List;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.party.Definition;
import org.ciconia.oidc.party.ClientSecrets;
import org.ciconia.oidc.party.RelyingParty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientCheckTest {
    private static final Definition SP = settings("sp");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://shop.example/back?x=1",
                "http://localhost:8080/back",
                "http://127.0.0.1/",
                "http://[::1]:80/",
                "org.example.app:/back"
            })
    void aSafeRedirectUriPasses(String uri) {
        assertThat(findings(SP, client("'redirect_uris': ['" + uri + "']"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/back",
                "http://shop.example/",
                "http://localhost.shop.example/",
                "http://127.0.0.1.shop.example/",
                "http://localhost@shop.example/",
                "https://shop.example/#",
                "https://*.shop.example/",
                "https://shop.example/*",
                "javascript:alert(1)",
                "data:text/html,a.b:/",
                "app:/back",
                "org.example.app:/back#top",
                "shop.example:8443/back",
                "https://shop.example/a b",
                ""
            })
    void anUnsafeOneIsRefusedInBothLists(String uri) {
        for (String list : List.of("redirect_uris", "post_logout_redirect_uris")) {
            assertThat(findings(SP, client("'" + list + "': ['" + uri + "']")))
                    .singleElement()
                    .asString()
                    .startsWith("error client-invalid: In " + list);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'client_id': 7                                        | error client-invalid: client_id must be a text
        'client_id': 'a b'                                    | error client-invalid: client_id must be up to
        'redirect_uris': 'https://shop.example/'              | error client-invalid: redirect_uris must be a list
        'redirect_uris': []                                   | error client-invalid: redirect_uris must list
        'client_secret': null                                 | error client-invalid: It does not say how
        'client_secret': 'fifteen letters'                    | error client-invalid: client_secret must have 16
        'client_secret': 'pbkdf2-sha256:0123456789'           | error client-invalid: client_secret is a hash, but not
        'jwks_uri': 'https://shop.example/keys'               | error client-invalid: It has client_secret and jwks_uri
        'client_secret': null, 'jwks_uri': 'http://a.example' | error client-invalid: In jwks_uri
        'client_secret': null, 'jwks': {'keys': []}           | error client-invalid: The key set has no signing key
        'client_secret': null, 'jwks': [null]                 | error client-invalid: The key set must be an object
        'token_endpoint_auth_method': 'none'                  | error client-invalid: token_endpoint_auth_method is none
        'token_endpoint_auth_method': 'private_key_jwt'       | error client-invalid: private_key_jwt needs jwks
        'token_endpoint_auth_method': 'client_secret_jwt'     | error client-unsupported: token_endpoint_auth_method
        'id_token_signed_response_alg': 'none'                | error client-unsupported: id_token_signed_response_alg
        'id_token_signed_response_alg': 'ES256'               | error settings-refused: This node has no signing key
        'id_token_encrypted_response_alg': 'RSA-OAEP'         | error client-unsupported: id_token_encrypted
        'userinfo_signed_response_alg': 'RS256'               | error client-unsupported: userinfo_signed
        'sector_identifier_uri': 'https://shop.example/s'     | error client-unsupported: sector_identifier_uri
        'frontchannel_logout_uri': 'https://shop.example/o'   | error client-unsupported: frontchannel_logout_uri
        'backchannel_logout_uri': 'https://shop.example/o'    | error client-unsupported: backchannel_logout_uri
        'request_uris': ['https://shop.example/r']            | error client-unsupported: request_uris
        'dpop_bound_access_tokens': true                      | error client-unsupported: dpop_bound
        'grant_types': ['authorization_code', 'implicit']     | error client-unsupported: grant_types
        'response_types': ['code id_token']                   | error client-unsupported: response_types
        'subject_type': 'public'                              | error client-unsupported: subject_type
        'default_max_age': -1                                 | error client-invalid: default_max_age
        'default_acr_values': ['high']                        | error client-invalid: default_acr_values
        'client_uri': 'javascript:alert(1)'                   | error client-invalid: client_uri
        'grant_types': ['authorization_code', 'refresh_token'] | warning client-metadata-unused: grant_types
        'logo_uri': 'https://shop.example/l'                  | warning client-metadata-unused: These members
        'dpop_bound_access_tokens': false                     | warning client-metadata-unused: These members
        'scope': 'openid offline_access'                      | warning scope-unknown
        """)
    void eachFaultIsNamed(String change, String finding) {
        assertThat(findings(SP, client(change))).isNotEmpty().allMatch(found -> found.startsWith(finding));
    }

    @Test
    void keysAreTakenOnlyWithoutTheirPrivatePart() throws Exception {
        ECKey key = new ECKeyGenerator(Curve.P_256).generate();

        assertThat(admitted("'client_secret': null, 'jwks': {'keys': [" + key.toPublicJWK() + "]}")
                        .metadata()
                        .proof())
                .isInstanceOf(RelyingParty.Proof.Keys.class);
        assertThat(findings(SP, client("'client_secret': null, 'jwks': {'keys': [" + key + "]}")))
                .singleElement()
                .asString()
                .contains("private key")
                .doesNotContain(key.getD().toString());
    }

    @Test
    void whatIsKeptHasNoSecretAndCanBeRegisteredAgain() {
        byte[] kept = TRUST.admit(SP, client("'registration_access_token': 'a token'"))
                .metadata()
                .toKeep();

        assertThat(new String(kept, UTF_8))
                .doesNotContain(SECRET, "a token")
                .contains(ClientSecrets.hash("shop", SECRET));
        assertThat(TRUST.admit(SP, kept).metadata().toKeep()).isEqualTo(kept);
        assertThat(findings(
                        SP,
                        new String(kept, UTF_8).replace("\"shop\"", "\"other\"").getBytes(UTF_8)))
                .singleElement()
                .asString()
                .contains("Give the secret itself");
    }

    @Test
    void itsMetadataGivesTheDefaults() {
        RelyingParty client = admitted(
                "'client_name': 'Shop', 'client_uri': 'https://shop.example/home', 'scope': 'openid email', 'default_max_age': 60");

        assertThat(client.displayName()).isEqualTo("Shop");
        assertThat(client.startUrl()).isEqualTo("https://shop.example/home");
        assertThat(client.metadata().defaultMaxAge()).isEqualTo(60);
        assertThat(client.policy().release().pairwise()).isTrue();
        assertThat(client.policy().release().allowedAttributes())
                .containsExactly(Attribute.IDENTIFIER, Attribute.EMAIL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileMayBeginWithAByteOrderMark(String encoding) throws Exception {
        assertThat(findings(SP, ("\uFEFF" + new String(client(""), UTF_8)).getBytes(encoding)))
                .isEmpty();
    }

    @Test
    void brokenJsonIsLocatedAndNotQuoted() {
        assertThat(findings(SP, "{\n\"client_secret\": unquotedSecretOfSomeLength}".getBytes(UTF_8)))
                .singleElement()
                .asString()
                .contains("line 2")
                .doesNotContain("unquoted");
    }

    @ParameterizedTest
    @CsvSource({
        "sp, identifier, shared, must be pairwise",
        "sp, allow-unsigned, true, allow-unsigned has no meaning",
        "sp, client-id, a, client-id has no meaning",
        "idp, preset, ldap, preset has no meaning",
        "peer, level, low, cannot have the profile oidc"
    })
    void aSettingThatDoesNotApplyIsRefusedByName(String kind, String setting, String value, String message) {
        assertThatThrownBy(() -> TRUST.admit(settings(kind, setting, value), client("")))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"client_id\": \"shop\", \"client_secret\": \"%s\"}",
                "{\"client_secret\": \"%s\",,",
                "{client_secret: %s}",
                "{'client_secret': '%s'}",
                "{\"jwks\": {\"keys\": [{\"d\":\"%s\"}]}}",
                "{\"registration_access_token\": \"%s\"}",
                "{\"client_secret\" \"%s\"}",
                "{\"client_secret\", \"%s\"}",
                "{\"d\" \"%s\"}",
                "client_secret %s",
                "\"{\\\"client_secret\\\": \\\"%s\\\"}\"",
                "-----BEGIN EC PRIVATE KEY-----\n%s\n-----END EC PRIVATE KEY-----",
                "-----BEGIN PRIVATE KEY-----\n%s",
                "https://me:invented@shop.example/client.json",
                "{\"jwks_uri\": \"https://me:invented/length@shop.example/keys\"}",
                "client_secret: %s"
            })
    void unsavedMetadataLosesItsSecrets(String form) {
        byte[] typed = form.formatted(SECRET).getBytes(UTF_8);

        assertThat(new String(UnsavedMetadata.withoutSecrets(typed), UTF_8)).doesNotContain("invented", "length");
        assertThat(UnsavedMetadata.withoutSecrets(
                        Base64.getEncoder().encode(("{" + form.formatted(SECRET)).getBytes(UTF_8))))
                .asString(UTF_8)
                .contains("(removed)");
    }

    @Test
    void aRefusalQuotesNoPasswordAndSoundMetadataStaysAsItIs() {
        assertThat(findings(SP, client("'redirect_uris': ['https://me:invented@shop.example/back']")))
                .singleElement()
                .asString()
                .contains("no user name")
                .doesNotContain("invented");
        byte[] sound = Samples.provider(
                "'acr_values_supported': ['password', 'top secret'], 'op_tos_uri': 'https://op.example:8443/@terms'");
        assertThat(UnsavedMetadata.withoutSecrets(sound)).isEqualTo(sound);
    }

    @Test
    void hashingItForAFormLetsNoShortSecretPass() {
        assertThat(findings(SP, UnsavedMetadata.withoutSecrets(client("")))).isEmpty();
        assertThat(findings(SP, UnsavedMetadata.withoutSecrets(client("'client_secret': 'short'"))))
                .singleElement()
                .asString()
                .contains("must have 16");
    }

    private static RelyingParty admitted(String changes) {
        return (RelyingParty) TRUST.admit(SP, client(changes)).party();
    }
}
