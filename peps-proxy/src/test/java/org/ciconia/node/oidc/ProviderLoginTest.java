package org.ciconia.node.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.SignedJWT;
import java.net.URI;
import java.security.interfaces.ECPublicKey;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.node.identifier.Identifiers;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeClient;
import org.ciconia.node.support.HandmadeProvider;
import org.ciconia.node.support.HandmadeProvider.Call;
import org.ciconia.node.support.HandmadeProvider.Reply;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.oidc.claims.Claims;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.cases.Delivery;
import org.ciconia.web.admission.WaitingRoom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the node asks of a provider, and what it makes of an answer that holds. */
class ProviderLoginTest extends AtProvider {

    @Test
    void aLoginProvesPkceAndTheNodesKeyAndLeavesNothingReadable() throws Exception {
        register();
        Visit visit = visit();
        assertThat(visit.request())
                .containsAllEntriesOf(Map.of(
                        "client_id",
                        TestNode.URL,
                        "scope",
                        "openid profile",
                        "prompt",
                        "login",
                        "max_age",
                        "0",
                        "acr_values",
                        Partners.LOA + "substantial " + Partners.LOA + "high"))
                .doesNotContainKey("claims");
        Message answer = visit.finish();
        assertThat(answer.values("surname")).containsExactly("Peña");
        assertThat(answer.values("eIdentifier"))
                .containsExactly(TestNode.bean(Identifiers.class).derive(provider.issuer(), "ana", Country.of("DE")));

        Map<String, String> form = provider.callsTo("/token").get(0).form();
        assertThat(Base64URL.encode(Crypto.sha256(form.get("code_verifier"))))
                .hasToString(visit.request().get("code_challenge"));
        assertThat(form)
                .containsEntry("code", HandmadeProvider.CODE)
                .containsEntry("redirect_uri", TestNode.URL + "/oidc/callback");
        SignedJWT assertion = SignedJWT.parse(form.get("client_assertion"));
        assertThat(assertion.verify(new ECDSAVerifier(
                        (ECPublicKey) TestNode.SIGNING_KEY.certificate().getPublicKey())))
                .isTrue();
        assertThat(assertion.getJWTClaimsSet().getAudience()).containsExactly(provider.issuer());
        Call userinfo = provider.callsTo("/userinfo").get(0);
        assertThat(userinfo.authorization()).isEqualTo("Bearer " + HandmadeProvider.ACCESS_TOKEN);
        assertThat(userinfo.port())
                .as("the same connection")
                .isEqualTo(provider.callsTo("/token").get(0).port());
        assertThat(TestNode.stored())
                .doesNotContain(
                        "Peña",
                        "1980-01-31",
                        HandmadeProvider.CODE,
                        HandmadeProvider.ACCESS_TOKEN,
                        form.get("code_verifier"),
                        provider.sign(provider.idToken).split("\\.")[1]);
    }

    @Test
    void aProvidersOwnNamesAreMappedBothWays() throws Exception {
        provider.discovery.putAll(Map.of(
                "claims_parameter_supported",
                true,
                "scopes_supported",
                List.of("openid", "profile", "family_name", "register")));
        register(
                "contexts",
                List.of("gold=high", "bronze=low", "silver=substantial"),
                "attributes",
                "birth.day=dateOfBirth:dd/MM/yyyy",
                "subject",
                "number",
                "scopes",
                "register",
                "client-id",
                "node");
        Delivery asking = Federation.serviceAsks("DE");
        Visit visit = visit(asking.browser(), asking.genuine().with("lang", "es"));
        assertThat(visit.request())
                .containsAllEntriesOf(Map.of(
                        "client_id",
                        "node",
                        "scope",
                        "openid register family_name",
                        "acr_values",
                        "silver gold",
                        "ui_locales",
                        "es"));
        assertThat(JsonMapper.shared().readTree(visit.request().get("claims")))
                .isEqualTo(JsonMapper.shared().readTree("""
{"id_token": {"acr": {"essential": true, "values": ["silver", "gold"]}},
 "userinfo": {"family_name": {"essential": true}, "birth": {"essential": true}, "number": {"essential": true}}}"""));
        provider.idToken.putAll(
                Map.of("acr", "gold", "number", 12345, "birth", Map.of("day", "02/01/1990"), "family_name", "Ruiz"));
        Message answer = visit.finish();
        assertThat(answer.values("dateOfBirth")).containsExactly("19900102");
        assertThat(answer.values("citizenQAALevel"))
                .as("no more than the registered level")
                .containsExactly("3");
        assertThat(answer.values("eIdentifier"))
                .containsExactly(TestNode.bean(Identifiers.class).derive(provider.issuer(), "12345", Country.of("DE")));

        Visit nameless = visit();
        provider.userinfo.putAll(Map.of("number", List.of("1", "2"), "birth", Map.of("day", "02/01/1990")));
        nameless.assertRefused("subject-unusable");

        Visit unverified = visit();
        provider.idToken.putAll(Map.of("number", "1", "birth", Map.of("day", "02/01/1990")));
        provider.userinfo.put("number_verified", false);
        unverified.assertRefused("subject-unusable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"client_secret_basic", "client_secret_post"})
    void aSecretIsSentInTheWayThatTheProviderTakesIt(String method) throws Exception {
        provider.discovery.put("token_endpoint_auth_methods_supported", List.of(method));
        register("client-id", "node:1", "client-secret", "an invented secret+of/some=length");
        visit().finish();
        Call call = provider.callsTo("/token").get(0);
        assertThat(call.form()).doesNotContainKey("client_assertion");
        if (method.endsWith("post")) {
            assertThat(call.form()).containsEntry("client_secret", "an invented secret+of/some=length");
        } else {
            assertThat(call.authorization())
                    .isEqualTo("Basic "
                            + Base64.getEncoder()
                                    .encodeToString(
                                            "node%3A1:an+invented+secret%2Bof%2Fsome%3Dlength".getBytes(UTF_8)));
        }
    }

    @Test
    void anOlderSessionNeverDoesForAServiceWithoutLogout() throws Exception {
        register("force-authn", false);
        Instant earlier = Instant.now().minusSeconds(7200).truncatedTo(ChronoUnit.SECONDS);
        for (boolean forced : List.of(false, true)) {
            Message request = Federation.SERVICE.request(Federation.SSO);
            request.root().setAttribute("ForceAuthn", String.valueOf(forced));
            Visit visit = visit(Federation.serviceAsks("DE", request));
            provider.idToken.put("auth_time", earlier.getEpochSecond());
            assertThat(Long.parseLong(visit.request().get("max_age"))).isLessThan(60);
            visit.assertRefused("login-stale");
        }
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"first", "second"})
    void aChangedKeyIsFollowedAndUserinfoMayBeSigned(String kid) throws Exception {
        provider.discovery.remove("authorization_response_iss_parameter_supported");
        register();
        visit().finish();
        provider.changeKey(kid);
        Visit visit = visit();
        visit.answer().remove("iss");
        provider.userinfo.putAll(Map.of("iss", provider.issuer(), "aud", TestNode.URL));
        provider.endpoints.put(
                "/userinfo", () -> new Reply(200, "application/jwt;charset=UTF-8", provider.sign(provider.userinfo)));
        assertThat(visit.finish().values("surname")).containsExactly("Peña");
    }

    @Test
    void theRequestIsPushedIfTheProviderRequiresThat() throws Exception {
        provider.discovery.putAll(Map.of(
                "require_pushed_authorization_requests",
                true,
                "pushed_authorization_request_endpoint",
                provider.issuer() + "/par"));
        provider.endpoints.put("/par", () -> Reply.json(201, Map.of("request_uri", "urn:pushed:1", "expires_in", 60)));
        register();
        Delivery asking = Federation.serviceAsks("DE");
        URI sent = asking.browser().untilItLeaves(asking.genuine()).url();
        assertThat(HandmadeProvider.fieldsOf(sent.getRawQuery()))
                .isEqualTo(Map.of("tenant", "1", "client_id", TestNode.URL, "request_uri", "urn:pushed:1"));
        Map<String, String> pushed = provider.callsTo("/par").get(0).form();
        assertThat(pushed).containsKeys("client_assertion", "code_challenge");
        new Visit(asking.browser(), pushed, provider.answer(pushed)).finish();
    }

    @Test
    void aDeadProviderIsNamedAndBlamed() throws Exception {
        register();
        Visit visit = visit();
        long before = failures();
        provider.close();
        assertThat(visit.assertRefused("provider-unreachable")).contains("the token endpoint", "refused");
        assertThat(failures()).isEqualTo(before + 1);
    }

    /** More requests wait than the node has places, which are 24 and 4 in reserve. */
    @Test
    void aSlowProviderTakesNoPlaceFromOtherRequests() throws Exception {
        register();
        List<Visit> visits = new ArrayList<>();
        for (int i = 0; i < WaitingRoom.PLACES / 2; i++) {
            visits.add(visit());
        }
        Visit late = visit();
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        provider.endpoints.put("/token", reply::join);
        List<CompletableFuture<BrowserPage>> pages = visits.stream()
                .map(visit -> CompletableFuture.supplyAsync(
                        () -> visit.browser().open(visit.back()), task -> new Thread(task).start()))
                .toList();
        try {
            TestNode.soon(() -> provider.callsTo("/token").size() == visits.size());
            assertThat(late.browser().get("/metadata/sp").status()).isEqualTo(200);
            assertThat(late.browser().open(late.back()).status()).isEqualTo(503);
            assertThat(pages).noneMatch(CompletableFuture::isDone);
        } finally {
            reply.complete(new Reply(503, "text/plain", "Down"));
        }
        assertThat(pages).allMatch(page -> page.join().problem().equals("idp-unavailable"));
        provider.endpoints.put("/token", () -> HandmadeProvider.tokens(provider.sign(provider.idToken)));
        assertThat(late.finish().values("surname"))
                .as("a reload after the refusal")
                .containsExactly("Peña");
    }

    @Test
    void aTestLoginGoesOnAfterAFailedCheckAndSuggestsMappings() {
        register();
        JsonNode link = Federation.ADMIN
                .call("POST", "/api/parties/provider/test", null)
                .ok();
        Visit visit = visit(
                TestNode.SERVER.newBrowser(), BrowserRequest.get(link.get("url").asString()));
        provider.idToken.putAll(Map.of("aud", "other", "acr", "silver"));
        provider.userinfo.remove("family_name");
        provider.userinfo.putAll(Map.of("person", Map.of("lastName", "Peña"), "birthdate", "31.01.1980"));
        assertThat(visit.browser()
                        .open(visit.browser().open(visit.back()).next())
                        .html()
                        .text())
                .contains(
                        "Peña",
                        "Perhaps attributes: person.lastName=surname",
                        "birthdate=dateOfBirth:",
                        "silver, which counts as minimal");
        JsonNode report = TestNode.get("/api/tests/" + link.get("id").asString());
        assertThat(report.get("checks")
                        .valueStream()
                        .filter(check -> check.get("result").asString().equals("failed"))
                        .map(check -> check.get("code").asString()))
                .containsExactly("audience-wrong", "level-too-low", "attribute-missing");
        assertThat(report.toString()).doesNotContain("Peña", "1980");
    }

    @Test
    void aDemandForARecentLoginIsAlwaysSentAsAPrompt() {
        register("force-authn", false);
        HandmadeClient client = new HandmadeClient("prompting").register(Map.of());

        assertThat(visit(TestNode.SERVER.newBrowser(), client.request("max_age", "30"))
                        .request())
                .containsEntry("prompt", "login");
    }

    @Test
    void aRepresentativeWhoIsOnlyInUserinfoDoesNotPassAsThePerson() throws Exception {
        register();
        for (boolean verified : List.of(true, false)) {
            Visit visit = visit();
            provider.idToken.putAll(provider.userinfo);
            Attribute.REPRESENTATIVE.forEach(attribute -> provider.userinfo.putAll(Map.of(
                    Claims.nameOf(attribute),
                    attribute.key().contains("Birth") ? "1970-01-01" : "Other",
                    Claims.nameOf(attribute) + "_verified",
                    verified)));
            if (verified) {
                visit.assertRefused("representation-unsupported");
            } else {
                visit.assertRefused("attribute-invalid");
            }
        }
    }

    private static long failures() {
        return TestNode.bean(Outcomes.class).of("provider").getOrDefault("provider-unreachable", 0L);
    }
}
