package org.ciconia.portal.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.portal.gateway.Citizen.OWN_HOST;
import static org.ciconia.portal.gateway.Citizen.PORTAL;
import static org.ciconia.portal.gateway.Citizen.location;
import static org.ciconia.portal.support.TestPortal.APPLICATION;

import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets through to an application, and what it is told of them. */
class AccessTest {
    @BeforeEach
    void answer() {
        APPLICATION.echoes();
    }

    @Test
    void theTokenIsForOneServiceAndHoldsOnlyItsAttributes() throws Exception {
        Citizen citizen = Citizen.signedIn();
        citizen.open("/services/app/?lang=el");

        SignedJWT token = SignedJWT.parse(APPLICATION.last().getRequestHeaders().getFirst("Ciconia-Identity"));
        JWKSet keys = JWKSet.parse(citizen.open("/.well-known/jwks.json").body());
        JWTClaimsSet claims = token.getJWTClaimsSet();

        assertThat(keys.getKeys()).noneMatch(key -> key.isPrivate());
        assertThat(token.verify(new ECDSAVerifier(
                        keys.getKeyByKeyId(token.getHeader().getKeyID()).toECKey())))
                .isTrue();
        assertThat(claims.getIssuer()).isEqualTo(PORTAL);
        assertThat(claims.getAudience()).containsExactly("app");
        assertThat(claims.getExpirationTime())
                .isEqualTo(claims.getIssueTime().toInstant().plusSeconds(60));
        assertThat(claims.getJSONObjectClaim("attributes")).containsOnlyKeys("eIdentifier", "givenName");
        assertThat(claims.getClaims()).containsEntry("level", "substantial").containsEntry("locale", "el");
    }

    @Test
    void aDeepLinkSurvivesTheLogin() throws Exception {
        Citizen citizen = Citizen.stranger();
        String link = "/services/app/a%20b/c?q=%C3%B1&lang=fr";

        assertThat(citizen.signInAt(location(citizen.open(link)).substring(PORTAL.length())))
                .isEqualTo(PORTAL + link);
    }

    @Test
    void aLinkTooLongToRememberLeadsToItsOwnService() {
        assertThat(location(Citizen.stranger().open("/services/app/?q=" + "a".repeat(3000))))
                .isEqualTo(PORTAL + "/login?next=%2Fservices%2Fapp%2F");
    }

    @ParameterizedTest
    @CsvSource({"Accept, application/json", "Accept, */*", "Sec-Fetch-Mode, cors"})
    void aScriptThatIsNotSignedInGets401(String header, String value) {
        Citizen citizen = Citizen.stranger();
        HttpResponse<String> answer =
                citizen.send(citizen.request("/services/app/data").header(header, value));

        assertThat(answer.statusCode()).isEqualTo(401);
        assertThat(answer.body()).contains("sign-in-required");
        assertThat(APPLICATION.last()).isNull();
    }

    @Test
    void aFormSentAfterTheSessionStaysForAReload() {
        Citizen citizen = Citizen.stranger();
        HttpResponse<String> answer = citizen.send(citizen.request("/services/app/save")
                .header("Sec-Fetch-Mode", "navigate")
                .POST(BodyPublishers.ofString("text=" + "long".repeat(5_000_000))));

        assertThat(answer.statusCode()).isEqualTo(401);
        assertThat(answer.body())
                .contains("You are no longer signed in", "href=\"" + PORTAL + "/services/app/\" target=\"_blank\"");
    }

    @Test
    void aLevelTooLowAMissingAttributeAndSigningOutEachKeepTheCitizenOut() throws Exception {
        Citizen citizen = Citizen.signedIn();
        var withTheOldCookie = citizen.request("/services/app/");

        assertThat(location(citizen.open("/services/strict/"))).startsWith(PORTAL + "/login?");
        assertThat(location(citizen.open("/services/choosy/"))).startsWith(PORTAL + "/login?");
        citizen.signOut();
        assertThat(citizen.send(withTheOldCookie).statusCode()).isEqualTo(401);
        assertThat(APPLICATION.last()).isNull();
    }

    @ParameterizedTest
    @CsvSource({"Sec-Fetch-Site, same-site", "Sec-Fetch-Site, cross-site", "Origin, http://127.0.0.1:1", "Origin, null"
    })
    void anotherOriginCannotChangeAnything(String header, String value) throws Exception {
        Citizen citizen = Citizen.signedIn();

        assertThat(citizen.send(citizen.request("/services/app/")
                                .header(header, value)
                                .DELETE())
                        .statusCode())
                .isEqualTo(403);
        assertThat(APPLICATION.last()).isNull();
        assertThat(citizen.send(citizen.request("/services/app/")
                                .header("Origin", PORTAL)
                                .DELETE())
                        .statusCode())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"app/../strict/", "app/%2E%2e/x", "app/..;/x", "app/x/..", "app/..%2fx", "%61pp/", "app;x/"})
    void aPathCannotLeaveItsApplication(String path) throws Exception {
        assertThat(Citizen.signedIn().open("/services/" + path).statusCode()).isIn(400, 404);
        assertThat(APPLICATION.last()).isNull();
    }

    @Test
    void aServiceWithItsOwnHostIsServedOnlyThere() throws Exception {
        Citizen citizen = Citizen.stranger();
        String login = location(citizen.open(location(citizen.open(OWN_HOST + "/a/b?c=d"))));

        HttpResponse<String> page = citizen.follow(citizen.signInAt(login.substring(PORTAL.length())));

        assertThat(page.uri()).hasToString(OWN_HOST + "/a/b?c=d");
        assertThat(APPLICATION.last().getRequestURI()).hasToString("/a/b?c=d");
        assertThat(APPLICATION.last().getRequestHeaders()).doesNotContainKeys("Cookie", "X-Forwarded-Prefix");
        assertThat(citizen.ownHostCookies().values())
                .doesNotContainAnyElementsOf(citizen.browser().cookies().values());
        // The portal's own routes do not exist at that host.
        citizen.open(OWN_HOST + "/logout");
        assertThat(APPLICATION.last().getRequestURI()).hasToString("/logout");
    }

    @Test
    void aPassOpensNothingElseOutlastsAnotherLoginAndEndsWithSigningOut() throws Exception {
        Citizen citizen = Citizen.signedIn();
        assertThat(citizen.follow("/services/own").statusCode()).isEqualTo(200);
        Citizen holder = Citizen.stranger();
        holder.browser().cookies().putAll(citizen.ownHostCookies());
        holder.browser()
                .cookies()
                .put("portal-session", citizen.ownHostCookies().get("portal-pass"));

        assertThat(holder.send(holder.request("/services/app/")).statusCode()).isEqualTo(401);
        assertThat(citizen.send(citizen.request(OWN_HOST + "/").header("X-Forwarded-Host", "second.localhost"))
                        .statusCode())
                .isEqualTo(401);
        citizen.signInAt("/login?again=1&next=/services/library");
        assertThat(citizen.send(citizen.request(OWN_HOST + "/")).statusCode()).isEqualTo(200);
        citizen.signOut();
        assertThat(citizen.send(citizen.request(OWN_HOST + "/")).statusCode()).isEqualTo(401);
    }

    @Test
    void aCodeWorksOnceAndOnlyInTheBrowserThatAskedForIt() throws Exception {
        Citizen citizen = Citizen.signedIn();
        Citizen other = Citizen.stranger();
        other.open(OWN_HOST + "/");
        String apply = location(citizen.open(OWN_HOST + "/"));

        assertThat(other.open(location(citizen.open(apply))).body()).contains("browser-wrong");
        assertThat(other.ownHostCookies()).doesNotContainKey("portal-pass");
        assertThat(citizen.send(citizen.request(location(citizen.open(apply)))
                                .header("X-Forwarded-Host", "second.localhost"))
                        .body())
                .contains("login-unknown");
        String entrance = location(citizen.open(apply));
        assertThat(location(citizen.open(entrance))).isEqualTo(OWN_HOST + "/");
        assertThat(citizen.open(entrance).body()).contains("login-unknown");
    }
}
