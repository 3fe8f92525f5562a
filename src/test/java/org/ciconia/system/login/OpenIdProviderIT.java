package org.ciconia.system.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The mock's spare Spanish IdP as an OpenID provider. The module tests have a case for each check. */
@UsesSharedDemo
class OpenIdProviderIT {
    private final Demo demo = Demo.shared();
    private final DemoAdmin de = new DemoAdmin(demo, Server.NODE_DE);
    private final DemoAdmin es = new DemoAdmin(demo, Server.NODE_ES);
    private final DemoAdmin mock = new DemoAdmin(demo, Server.IDP_MOCK);

    @BeforeEach
    void register() {
        es.add("idp", "openid", demo.url(Server.IDP_MOCK) + "/es2", "profile", "oidc", "level", "substantial")
                .ok();
    }

    @AfterEach
    void reset() {
        de.reset();
        es.reset();
        fault("none");
    }

    @Test
    void aStorkServiceAbroadGetsACitizenWhoSignedInByOpenIdConnect() throws Exception {
        es.change("openid", Map.of("enabled", true)).ok();
        HandmadeSp service = new HandmadeSp("stork");
        de.add("sp", "stork", service.metadata(), "profile", "stork", "enabled", true)
                .ok();
        Message request = service.request(
                demo.url(Server.NODE_DE) + "/saml/sso",
                Stream.of(
                                "eIdentifier*",
                                "surname*",
                                "dateOfBirth*",
                                "gender",
                                "textResidenceAddress",
                                "citizenQAALevel")
                        .map(HandmadeSp.STORK::concat)
                        .toList());
        try (Journey journey = new Journey(
                demo, new LoginChoices(Country.of("ES"), null, "alba", null, "openid"), demo.url(Server.PORTAL))) {
            Message answer = journey.loginAt(service, request);
            assertThat(answer.values("eIdentifier").get(0)).matches("ES/DE/[0-9a-f]{64}");
            assertThat(Stream.of("surname", "dateOfBirth", "gender", "textResidenceAddress", "citizenQAALevel")
                            .flatMap(name -> answer.values(name).stream()))
                    .containsExactly("Castañeda", "19840309", "F", "Calle Mayor 7, 05001 Ávila, ES", "3");
        }
        assertThat(demo.log(Server.NODE_ES))
                .contains("Login for de through openid: success")
                .doesNotContain("Castañeda");
    }

    /** The keys come last, because a node fetches them at most twice in two seconds. */
    @Test
    void eachFaultIsNamedAndAChangedKeyIsFollowed() {
        assertThat(es.test("openid", "lucia", null).get("problem").isNull()).isTrue();
        Map<String, String> problems = Map.of(
                "wrong-nonce",
                "nonce-wrong",
                "wrong-issuer",
                "issuer-wrong",
                "wrong-audience",
                "audience-wrong",
                "alg-none",
                "signature-missing",
                "expired",
                "message-expired",
                "skewed-clock",
                "message-from-future",
                "low-level",
                "level-too-low",
                "wrong-userinfo",
                "userinfo-wrong",
                "missing-attribute",
                "attribute-missing",
                "replayed",
                "nonce-wrong");
        problems.forEach(
                (fault, problem) -> assertThat(reportWith(fault).get("problem").asString())
                        .as(fault)
                        .isEqualTo(problem));
        assertThat(reportWith("wrong-key").get("problem").asString()).isEqualTo("signature-invalid");
        Await.until(
                "the new key is followed",
                () -> reportWith("changed-key").get("passed").asBoolean());
    }

    private JsonNode reportWith(String fault) {
        fault(fault);
        return es.test("openid", "lucia", null);
    }

    private void fault(String fault) {
        mock.call("PUT", "/api/faults/es2?fault=" + fault, null).ok();
    }
}
