package org.ciconia.node.oidc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.util.Base64URL;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeProvider;
import org.ciconia.node.support.HandmadeProvider.Reply;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each case takes a provider's genuine answer and changes one thing. */
class ProviderAnswerTest extends AtProvider {

    @TestFactory
    Stream<DynamicTest> aWrongClaimInTheIdTokenIsRefusedByName() {
        register();
        long now = Instant.now().getEpochSecond();
        return Stream.of(
                claim("iss", "https://other.example", "issuer-wrong"),
                claim("iss", null, "issuer-wrong"),
                claim("aud", "other", "audience-wrong"),
                claim("aud", List.of(TestNode.URL, "other"), "audience-wrong"),
                claim("aud", null, "audience-wrong"),
                claim("azp", "other", "audience-wrong"),
                claim("exp", now - 120, "message-expired"),
                claim("exp", null, "provider-answer-invalid"),
                claim("exp", "soon", "encoding-invalid"),
                claim("iat", now - 600, "message-expired"),
                claim("iat", now + 600, "message-from-future"),
                claim("iat", null, "provider-answer-invalid"),
                claim("nbf", now + 600, "message-from-future"),
                claim("nonce", "other", "nonce-wrong"),
                claim("nonce", null, "nonce-wrong"),
                claim("auth_time", null, "authn-statement-missing"),
                claim("auth_time", "today", "authn-statement-missing"),
                claim("auth_time", now - 120, "login-stale"),
                claim("auth_time", now + 600, "message-from-future"),
                claim("acr", Partners.LOA + "low", "level-too-low"),
                claim("acr", "urn:very-high", "level-too-low"),
                claim("acr", null, "level-too-low"),
                claim("acr", 4, "provider-answer-invalid"),
                claim("sub", BigInteger.TWO.pow(64), "subject-unusable"),
                claim("sub", 1.5, "subject-unusable"),
                claim("sub", null, "subject-unusable"),
                claim("sub", " ", "subject-unusable"));
    }

    @TestFactory
    Stream<DynamicTest> aWrongCallbackIsRefusedBeforeTheProviderIsCalled() {
        register();
        return Stream.of(
                parameter("iss", "https://other.example", "issuer-wrong"),
                parameter("iss", null, "issuer-wrong"),
                parameter("code", null, "message-missing"),
                parameter("state", "1.other", "login-unknown"),
                parameter("state", "\0", "login-unknown"),
                parameter("state", null, "login-unknown"),
                parameter("error", "access_denied", "login-cancelled"),
                parameter("error", "unmet_authentication_requirements", "level-too-low"),
                parameter("error", "login_required", "login-failed"),
                parameter("error", "temporarily_unavailable", "provider-unreachable"),
                parameter("error", "invalid_scope", "client-refused"),
                parameter("error", "Peña is barred", "login-failed"));
    }

    @TestFactory
    Stream<DynamicTest> aWrongReplyOfTheBackChannelIsRefusedByName() {
        register();
        return Stream.of(
                token(
                        "alg none",
                        "signature-missing",
                        () -> new PlainObject(new Payload(provider.idToken)).serialize()),
                token(
                        "a stranger's key",
                        "signature-invalid",
                        () -> HandmadeProvider.sign(provider.idToken, HandmadeProvider.newKey("first"))),
                token(
                        "HS256",
                        "algorithm-not-allowed",
                        () -> Base64URL.encode("{\"alg\":\"HS256\"}")
                                + provider.sign(provider.idToken).replaceFirst("^[^.]*", "")),
                token("no JWT", "encoding-invalid", () -> "Peña"),
                reply(
                        "/token",
                        Reply.json(400, Map.of("error", "invalid_grant", "error_description", "Peña")),
                        "code-refused"),
                reply("/token", Reply.json(401, Map.of("error", "invalid_client")), "client-refused"),
                reply("/token", Reply.json(400, Map.of("error", List.of("Peña"))), "provider-answer-invalid"),
                reply("/token", new Reply(503, "text/html", "Peña"), "provider-unreachable"),
                reply("/token", new Reply(307, "text/html", "Moved"), "provider-answer-invalid"),
                reply("/token", new Reply(200, "application/json", "null"), "provider-answer-invalid"),
                reply("/token", new Reply(200, "application/json", "[".repeat(50_000)), "provider-answer-invalid"),
                reply("/token", new Reply(200, "application/json", " ".repeat(300_000)), "provider-unreachable"),
                reply(
                        "/token",
                        Reply.json(200, Map.of("token_type", "Bearer", "access_token", "a")),
                        "provider-answer-invalid"),
                reply(
                        "/token",
                        Reply.json(200, Map.of("token_type", "DPoP", "access_token", "a", "id_token", "b")),
                        "provider-answer-invalid"),
                reply(
                        "/token",
                        Reply.json(200, Map.of("token_type", "Bearer", "access_token", "a\nb", "id_token", "b")),
                        "provider-answer-invalid"),
                reply("/userinfo", new Reply(401, "text/plain", "No"), "client-refused"),
                reply("/userinfo", new Reply(200, "text/html", "Peña"), "provider-answer-invalid"),
                userinfo("sub", "other", "userinfo-wrong"),
                userinfo("sub", null, "userinfo-wrong"),
                userinfo("family_name", null, "attribute-missing"),
                userinfo("family_name", Map.of("first", "Peña"), "attribute-invalid"),
                userinfo("birthdate", "0000-01-31", "attribute-missing"),
                signedUserinfo("iss", "issuer-wrong"),
                signedUserinfo("aud", "audience-wrong"),
                signedUserinfo("sub", "userinfo-wrong"),
                replacing(
                        "userinfo by a stranger's key",
                        "/userinfo",
                        "signature-invalid",
                        () -> new Reply(
                                200,
                                "application/jwt",
                                HandmadeProvider.sign(provider.userinfo, HandmadeProvider.newKey("first")))));
    }

    @Test
    void onlyTheBrowserThatBeganTheLoginCanFinishItAndOnlyOnce() throws Exception {
        register();
        Visit visit = visit();
        new Visit(TestNode.SERVER.newBrowser(), visit.request(), visit.answer()).assertRefused("cookie-missing");
        new Visit(visit().browser(), visit.request(), visit.answer()).assertRefused("browser-wrong");
        assertThat(provider.callsTo("/token")).isEmpty();
        provider.answer(visit.request());
        assertThat(visit.finish().xml()).isEqualTo(visit.finish().xml());
        visit.answer().put("code", "another");
        visit.assertRefused("login-unknown");
        assertThat(provider.callsTo("/token")).hasSize(1);
    }

    @Test
    void aSamlIdpCannotBeAnsweredForInOpenIdConnect() throws Exception {
        Federation.register();
        Delivery asking = Federation.serviceAsks("DE");
        String id = Message.in(asking.browser().untilItLeaves(asking.genuine()))
                .root()
                .getAttribute("ID");
        new Visit(asking.browser(), Map.of(), Map.of("state", id, "code", "any")).assertRefused("responder-wrong");
    }

    @Test
    void aRequestInSamlIsNotAnsweredAfterTheIdpHasChangedItsProtocol() throws Exception {
        TestNode.reset();
        Federation.add("sp", "service", Federation.SERVICE.metadata(), "profile", "stork");
        Federation.add(
                "idp",
                "converting",
                new HandmadeIdp("converting").metadata().replaceFirst("entityID=.", "$0urn:converting:"),
                "level",
                "high");
        Delivery asking = Federation.serviceAsks("DE");
        String id = Message.in(asking.browser().untilItLeaves(asking.genuine()))
                .root()
                .getAttribute("ID");
        String old = TestNode.get("/api/parties/converting").at("/entityIds/0").asString();
        Federation.ADMIN
                .change("converting", Map.of("profile", "oidc", "metadata", provider.issuer(), "movedFrom", old))
                .ok();

        new Visit(asking.browser(), Map.of(), Map.of("state", id, "code", "any")).assertRefused("responder-wrong");
    }

    @Test
    void aProviderWithoutIssIsHeardOnlyAtItsOwnCallback() throws Exception {
        provider.discovery.remove("authorization_response_iss_parameter_supported");
        register();
        String own = TestNode.get("/api/parties/provider")
                .at("/toRegister/redirect_uri")
                .asString();
        assertThat(own).matches(".*/oidc/callback/[0-9a-f]{16}");

        for (String other : List.of("/oidc/callback", "/oidc/callback/0123456789abcdef")) {
            Visit visit = visit();
            new Visit(visit.browser(), Map.of("redirect_uri", TestNode.URL + other), visit.answer())
                    .assertRefused("issuer-wrong");
        }
        assertThat(provider.callsTo("/token")).isEmpty();
        visit().finish();
        assertThat(provider.callsTo("/token").get(0).form()).containsEntry("redirect_uri", own);
    }

    @Test
    void theSharedCallbackNeedsIssAndTakesNoAnswerFromAnother() throws Exception {
        provider.discovery.remove("authorization_response_iss_parameter_supported");
        register("own-callback", false);
        Visit bare = visit();
        bare.answer().remove("iss");
        bare.assertRefused("issuer-wrong");
        Visit mixed = visit();
        new Visit(
                        mixed.browser(),
                        Map.of("redirect_uri", TestNode.URL + "/oidc/callback/0123456789abcdef"),
                        mixed.answer())
                .assertRefused("issuer-wrong");
        assertThat(provider.callsTo("/token")).isEmpty();
    }

    private DynamicTest claim(String name, Object value, String code) {
        return dynamicTest(name + " " + value, () -> {
            Visit visit = visit();
            provider.idToken.compute(name, (key, old) -> value);
            visit.assertRefused(code);
        });
    }

    private DynamicTest parameter(String name, String value, String code) {
        return dynamicTest(name + " " + code, () -> {
            Visit visit = visit();
            visit.answer().put("error_description", "Peña");
            visit.answer().compute(name, (key, old) -> value);
            visit.assertRefused(code);
            assertThat(provider.callsTo("/token")).isEmpty();
        });
    }

    private DynamicTest userinfo(String name, Object value, String code) {
        return replacing("userinfo with " + name + " " + value, "/userinfo", code, () -> {
            provider.userinfo.compute(name, (key, old) -> value);
            return Reply.json(200, provider.userinfo);
        });
    }

    private DynamicTest signedUserinfo(String wrong, String code) {
        return replacing("signed userinfo with another " + wrong, "/userinfo", code, () -> {
            provider.userinfo.putAll(Map.of("iss", provider.issuer(), "aud", TestNode.URL));
            provider.userinfo.put(wrong, "other");
            return new Reply(200, "application/jwt", provider.sign(provider.userinfo));
        });
    }

    private DynamicTest token(String title, String code, Supplier<String> idToken) {
        return replacing(title, "/token", code, () -> HandmadeProvider.tokens(idToken.get()));
    }

    private DynamicTest reply(String path, Reply reply, String code) {
        return replacing(path + " " + reply.status() + " " + code, path, code, () -> reply);
    }

    private DynamicTest replacing(String title, String path, String code, Supplier<Reply> reply) {
        return dynamicTest(title, () -> {
            Supplier<Reply> genuine = provider.endpoints.put(path, reply);
            try {
                visit().assertRefused(code);
                assertThat(provider.callsTo("/elsewhere")).isEmpty();
            } finally {
                provider.endpoints.put(path, genuine);
            }
        });
    }
}
