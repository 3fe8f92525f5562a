package org.ciconia.loadtest.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A login counts only if the ID token names its citizen. */
class OidcLoginTest {

    private static final String CALLBACK = "https://app.example/callback";

    private final Script script = new OidcLogin(
                    URI.create("https://node.example/"),
                    new OidcLogin.Client("app", null, CALLBACK),
                    List.of(new WholeLogin.Citizen("ES", Map.of(), Map.of("surname", Set.of("Ruiz")))))
            .next();
    private final String state = script.first().url().getQuery().replaceAll(".*&state=([^&]*).*", "$1");

    @Test
    void theCodeIsRedeemedAndTheTokenCompared() {
        Call token = ((Move.Go) script.after(script.first(), redirect("code=abc&state=" + state))).call();

        assertThat(token.url()).hasToString("https://node.example/oidc/token");
        assertThat(Call.encoded(token.form())).contains("code=abc", "code_verifier=");
        assertThat(script.after(token, tokens(state, "Ruiz"))).isEqualTo(new Move.Succeed());
        assertThat(script.after(token, tokens(state, "Vidal"))).isInstanceOf(Move.Fail.class);
        assertThat(script.after(token, tokens("another", "Ruiz"))).isInstanceOf(Move.Fail.class);
        assertThat(script.after(token, new Answer(200, null, "<html>"))).isInstanceOf(Move.Fail.class);
    }

    @Test
    void anErrorIsAFailureWithItsName() {
        assertThat(script.after(script.first(), redirect("error=access_denied&state=" + state)))
                .isEqualTo(new Move.Fail("refused with access_denied"));
    }

    private static Answer redirect(String query) {
        return new Answer(303, CALLBACK + "?" + query, "");
    }

    private static Answer tokens(String nonce, String surname) {
        String claims = "{\"sub\":\"ES/DE/1\",\"nonce\":\"%s\",\"family_name\":\"%s\"}".formatted(nonce, surname);
        return new Answer(
                200,
                null,
                "{\"id_token\":\"h.%s.s\"}".formatted(Base64.getUrlEncoder().encodeToString(claims.getBytes(UTF_8))));
    }
}
