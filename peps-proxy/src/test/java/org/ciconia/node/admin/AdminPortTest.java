package org.ciconia.node.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.web.admin.AdminRoutes;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Who gets in on the admin port, and whom an error is blamed on. */
class AdminPortTest {
    private final AdminApi admin = TestNode.SERVER.admin();

    /** The node's component scan finds this. */
    @RestController
    @AdminRoutes
    static class Faulty {
        @GetMapping("/api/faulty")
        String fail() {
            throw new IllegalArgumentException("a detail for the log");
        }
    }

    @Test
    void aBugIsNotTheCallersMistake() {
        AdminApi.Reply reply = admin.call("GET", "/api/faulty", null);

        assertThat(reply.status()).isEqualTo(500);
        assertThat(reply.body()).contains("internal-error").doesNotContain("a detail");
        assertThat(TestNode.SERVER.logged("a detail for the log")).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "level, enormous", "signs, nothing", "leastRsaBits, 99999999999", "attributeIndex, 1x",
                "signer, -----BEGIN CERTIFICATE-----!",
        "metadata, not*base64", "algorithms, rot13", "contexts, urn:x", "attributes, dob=dateOfBirth:bbbb",
                "attributes, a=isAgeOver:x"
    })
    void aWrongValueIsTheCallersMistake(String setting, String value) {
        AdminApi.Reply reply = admin.add("idp", "wrong", "<x/>", setting, value);

        assertThat(reply.status()).as(reply.body()).isEqualTo(400);
        assertThat(reply.body()).contains("request-invalid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/health", "/health/live", "/health/ready"})
    void healthAnswersAnyone(String path) {
        assertThat(AdminApi.send(
                        "GET", admin.url() + path, "no JSON", "Authorization", "Bearer wrong", "Accept", "text/html"))
                .isEqualTo(new AdminApi.Reply(200, "{\"status\":\"up\"}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/health", "/health/ready", "/metrics"})
    void citizensReachNoEndpoint(String path) {
        assertThat(AdminApi.send("GET", TestNode.URL + path, null, "Authorization", "Bearer " + admin.token())
                        .status())
                .isEqualTo(404);
    }

    @Test
    void metricsAreAlwaysText() {
        for (int scrape = 0; scrape < 2; scrape++) {
            HttpResponse<String> response = TestNode.send(to("/metrics")
                    .header("Authorization", "Bearer " + admin.token())
                    .header("Accept", "application/openmetrics-text"));

            assertThat(response.headers().firstValue("Content-Type").orElseThrow())
                    .startsWith("text/plain")
                    .contains("0.0.4");
            assertThat(response.body())
                    .containsOnlyOnce("ciconia_certificate_expiry_timestamp_seconds{party=\"(own)\"}");
        }
    }

    @Test
    void aBrowserWithoutASessionIsAskedToSignIn() {
        HttpResponse<String> response = TestNode.send(to("/").header("Accept", "text/html"));

        assertThat(response.statusCode()).isEqualTo(401);
        assertThat(response.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
        assertThat(response.body()).contains("Sign in with the token");
    }

    @Test
    void aScriptWithoutATokenIsToldWhatIsMissing() {
        for (String path : List.of("/api/parties", "/metrics")) {
            AdminApi.Reply reply = AdminApi.send("GET", admin.url() + path, null, "Authorization", "Bearer wrong");

            assertThat(reply.status()).isEqualTo(401);
            assertThat(reply.json().propertyNames()).containsExactly("error", "message", "findings");
            assertThat(reply.json().get("error").asString()).isEqualTo("token-needed");
            assertThat(reply.json().get("message").asString()).contains("unknown or revoked");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "GET, /nowhere, 404, page-unknown",
        "GET, /metadata/idp, 404, page-unknown",
        "PUT, /api/parties, 405, method-wrong",
        "POST, /health, 405, method-wrong",
        "TRACE, /api/parties, 405, method-wrong"
    })
    void aScriptsWrongRequestIsAnsweredInJson(String method, String path, int status, String error) {
        AdminApi.Reply reply = admin.call(method, path, null);

        assertThat(reply.status()).as(reply.body()).isEqualTo(status);
        assertThat(reply.json().get("error").asString()).isEqualTo(error);
    }

    @Test
    void aStrangersBodyIsNotRead() {
        assertThat(post(to("/sign-in"), "token=" + "a".repeat(5000)).statusCode())
                .isEqualTo(413);
        assertThat(post(to("/new/idp"), "name=" + "a".repeat(5000)).statusCode())
                .isEqualTo(401);
    }

    @Test
    void aSessionsFormNeedsItsToken() {
        String cookie = post(to("/sign-in"), "token=" + admin.token())
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";")[0];
        HttpResponse<String> page = TestNode.send(to("/").header("Cookie", cookie));
        String formToken =
                Jsoup.parse(page.body()).selectFirst("[name=formToken]").val();

        assertThat(page.headers().allValues("Content-Security-Policy"))
                .singleElement()
                .asString()
                .contains("style-src 'sha256-");
        assertThat(post(to("/sign-out").header("Cookie", cookie), "formToken=wrong")
                        .body())
                .contains("form-invalid");
        assertThat(post(to("/sign-out").header("Cookie", cookie), "formToken=" + formToken)
                        .statusCode())
                .isEqualTo(303);
        assertThat(TestNode.send(to("/").header("Cookie", cookie)).statusCode()).isEqualTo(401);
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create(admin.url() + path));
    }

    private static HttpResponse<String> post(HttpRequest.Builder request, String form) {
        return TestNode.send(request.header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form)));
    }
}
