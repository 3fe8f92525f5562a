package org.ciconia.system.products;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.SameSiteAttribute;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Purpose;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.testkit.Prerequisites;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Real Keycloak as an IdP, as a broker and as the console's sign-in. */
@Order(4)
class KeycloakIT {
    /** Keycloak fetches a party's metadata at most every ten seconds. */
    private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(11);

    private static Demo demo;

    @BeforeAll
    static void start() {
        Prerequisites.tool("mvn");
        demo = new Demo().up("--with", "keycloak", "--separate-sites");
    }

    @AfterAll
    static void stop() throws IOException {
        if (demo != null) {
            demo.close();
        }
    }

    @Test
    void bothRealmsFollowOurMetadataThroughARolloverOfTheSigningKey() throws IOException, InterruptedException {
        assertPilarSignsIn("keycloak");
        assertTheBrokerGivesAToken("ciconia");
        long fetched = System.nanoTime();

        for (Server node : List.of(Server.NODE_DE, Server.NODE_ES)) {
            KeyFolder keys = demo.data().keys(node);

            keys.publish(keys.add(Purpose.SIGNING, new KeyMaker(Clock.systemUTC())::forMessages)
                    .name());
            keys.switchTo("signing-2");
        }
        for (String node : List.of("DE", "ES")) {
            demo.ciconia("keys", "--node", node, "retire", "signing-1").succeeded();
        }
        Thread.sleep(Math.max(
                0, BETWEEN_FETCHES.minusNanos(System.nanoTime() - fetched).toMillis()));

        assertPilarSignsIn("keycloak");
        assertTheBrokerGivesAToken("ciconia");
        assertThat(List.of(demo.log(Server.NODE_DE), demo.log(Server.NODE_ES)))
                .allMatch(log -> log.contains("signing-2 active, signing-1 retired"));
    }

    @Test
    void asASpanishIdp() {
        assertPilarSignsIn("keycloak");
        assertThat(new DemoAdmin(demo, Server.NODE_ES)
                        .test("keycloak", "pilar", "pilar-demo")
                        .findValuesAsString("mappedTo"))
                .contains("dateOfBirth");
    }

    private static void assertPilarSignsIn(String idp) {
        JsonNode login = demo.ciconia(
                        "login",
                        "--level",
                        "low",
                        "--idp",
                        idp,
                        "--user",
                        "pilar",
                        "--password",
                        "pilar-demo",
                        "--json")
                .succeeded()
                .json();
        assertThat(login.at("/attributes/surname/0").asString()).isEqualTo("Muñoz Inventada");
        assertThat(login.get("level").asString()).isEqualTo("low");
    }

    @Test
    void afterSigningOutItAsksForThePasswordAgain() {
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.newContext().newPage();
            for (int round = 0; round < 2; round++) {
                page.navigate(demo.url(Server.PORTAL) + "/services/library");
                signInAsPilar(page, round == 0);
                page.click("text=Sign out");
                page.waitForURL("**/signed-out");
            }
        }
    }

    @Test
    void thePortalsSessionStaysOnItsSiteAndEndsAtTheNextLogin() {
        String library = demo.url(Server.PORTAL) + "/services/library";
        try (Chromium chromium = new Chromium()) {
            BrowserContext browser = chromium.newContext();
            Page page = browser.newPage();
            page.navigate(library);
            signInAsPilar(page, true);
            List<Cookie> first = browser.cookies(library).stream()
                    .filter(cookie -> cookie.name.matches("__Host-portal-(session|csrf)"))
                    .toList();
            assertThat(first).hasSize(2).allMatch(cookie -> cookie.secure && cookie.sameSite == SameSiteAttribute.LAX);
            Page copy = chromium.newContext().newPage();
            copy.context().addCookies(first);
            copy.navigate(library);
            assertThat(copy.innerText("[data-signed-in]")).contains("Pilar");

            page.navigate(demo.url(Server.PORTAL) + "/login?next=/services/library");
            signInAsPilar(page, false);

            copy.navigate(library);
            copy.waitForURL(demo.url(Server.NODE_DE) + "/**");
        }
    }

    /** Begins on the country page. Keycloak remembers the user name, and must ask for the password each time. */
    private static void signInAsPilar(Page page, boolean firstTime) {
        page.check("[value=ES]");
        page.click("[value=continue]");
        page.click("text=Agree and sign in");
        page.click("[value=keycloak]");
        page.fill("#password", "pilar-demo");
        if (firstTime) {
            page.fill("#username", "pilar");
        }
        page.click("#kc-login");
        page.click("text=Send my details");
        assertThat(page.innerText("[data-signed-in]")).contains("Pilar");
    }

    @Test
    void asABrokerForAnOpenIdConnectApplication() {
        assertTheBrokerGivesAToken("ciconia");
    }

    @Test
    void asAnOpenIdConnectClientOfTheNode() {
        String realm = demo.layout().keycloakUrl() + "/realms/broker";
        String client = """
{"client_id": "keycloak-broker", "token_endpoint_auth_method": "private_key_jwt",
 "redirect_uris": ["%1$s/broker/ciconia-oidc/endpoint"], "jwks_uri": "%1$s/protocol/openid-connect/certs"}""".formatted(realm);
        DemoAdmin de = new DemoAdmin(demo, Server.NODE_DE);
        de.add("sp", "keycloak-oidc", client, "profile", "oidc", "enabled", true)
                .ok();
        assertTheBrokerGivesAToken("ciconia-oidc");
        assertThat(demo.log(Server.NODE_DE)).contains("Login for keycloak-oidc through es: success");
    }

    @Test
    void asASpanishOpenIdProvider() {
        DemoAdmin es = new DemoAdmin(demo, Server.NODE_ES);
        es.add(
                        "idp",
                        "keycloak-oidc",
                        demo.layout().keycloakUrl() + "/realms/openid",
                        "profile",
                        "oidc",
                        "level",
                        "low",
                        "contexts",
                        "password=low",
                        "attributes",
                        "birth.date=dateOfBirth:yyyyMMdd",
                        "enabled",
                        true)
                .ok();
        JsonNode report = es.test("keycloak-oidc", "pilar", "pilar-demo");
        assertThat(report.get("passed").asBoolean()).as("%s", report).isTrue();
        assertThat(report.findValuesAsString("mappedTo")).contains("dateOfBirth", "eMail");
        assertThat(report.findValuesAsString("actual")).contains("password, which counts as low");
        assertPilarSignsIn("keycloak-oidc");
    }

    private static void assertTheBrokerGivesAToken(String identityProvider) {
        String endpoints = demo.layout().keycloakUrl() + "/realms/broker/protocol/openid-connect/";
        String callback = "http://127.0.0.1:9/callback";
        String verifier = Crypto.randomToken();
        String start = endpoints + "auth?client_id=demo-app&response_type=code&scope=openid&redirect_uri=" + callback
                + "&kc_idp_hint=" + identityProvider + "&code_challenge_method=S256&code_challenge="
                + Base64.getUrlEncoder().withoutPadding().encodeToString(Crypto.sha256(verifier));
        try (Journey journey = new Journey(demo, new LoginChoices(Country.of("ES"), null, "lucia", null), start)) {
            String code = journey.before(callback).url().getQuery().replaceFirst(".*\\bcode=([^&]*).*", "$1");
            Visit exchange = Visit.get(endpoints + "token")
                    .with("grant_type", "authorization_code")
                    .with("client_id", "demo-app")
                    .with("redirect_uri", callback)
                    .with("code", code)
                    .with("code_verifier", verifier);
            String idToken = JsonMapper.shared()
                    .readTree(journey.open(exchange).page().text())
                    .get("id_token")
                    .asString();
            JsonNode claims =
                    JsonMapper.shared().readTree(Base64.getUrlDecoder().decode(idToken.split("\\.")[1]));
            assertThat(claims.get("family_name").asString()).isEqualTo("Castañeda Ruiz");
            assertThat(claims.get("preferred_username").asString()).matches("es/de/[0-9a-f]{64}");
        }
    }

    @ParameterizedTest
    @CsvSource({"admin, admin (admin), 200", "viewer, viewer (viewer), 403", "visitor, neither the role, 401"})
    void asTheConsolesSignIn(String user, String shown, int statusOfAChange) {
        DemoAdmin el = new DemoAdmin(demo, Server.NODE_EL);
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.newContext().newPage();
            page.navigate(el.url());
            page.click("text=Sign in with your work account");
            page.fill("#username", user);
            page.fill("#password", SecretFiles.read(demo.data().root().resolve("keycloak/password")));
            page.click("#kc-login");
            page.waitForURL(el.url() + "/**");
            assertThat(page.innerText("body")).contains(shown);
            String token = user.equals("visitor") ? "" : page.inputValue("[name=formToken]");
            assertThat(page.request()
                            .post(el.url() + "/parties/mock/disable?version="
                                    + el.get("/api/parties/mock").get("version") + "&formToken=" + token)
                            .status())
                    .isEqualTo(statusOfAChange);
        }
        assertThat(el.get("/api/parties/mock/history")
                        .findValuesAsString("actor")
                        .contains(user))
                .isEqualTo(user.equals("admin"));
    }
}
