package org.ciconia.node.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.TreeMap;
import org.ciconia.node.support.TestNode;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A route that is called directly answers as it does through Spring MVC, which an escaped letter in its path leads to. */
class DirectRoutesTest {
    @ParameterizedTest
    @ValueSource(strings = {"/saml/sso", "/step/country", "/step/types", "/step/idp", "/step/values"})
    void bothWaysGiveTheSameAnswer(String path) {
        HttpResponse<String> direct = get(path);
        HttpResponse<String> general = get("/%73" + path.substring(2));

        assertThat(direct.statusCode()).isEqualTo(400).isEqualTo(general.statusCode());
        assertThat(headersOf(direct)).containsKey("content-security-policy").isEqualTo(headersOf(general));
        assertThat(problemOn(direct)).isIn("message-missing", "login-unknown").isEqualTo(problemOn(general));
    }

    @Test
    void theAdminPortHasNoSuchRoute() {

        assertThat(TestNode.send(TestNode.toAdminPort("/saml/sso")
                                .header(
                                        "Authorization",
                                        "Bearer " + TestNode.SERVER.admin().token()))
                        .statusCode())
                .isEqualTo(404);
    }

    private static HttpResponse<String> get(String path) {
        return TestNode.send(HttpRequest.newBuilder(URI.create(TestNode.URL + path)));
    }

    private static Map<String, ?> headersOf(HttpResponse<String> answer) {
        Map<String, Object> headers = new TreeMap<>(answer.headers().map());
        headers.remove("date");
        return headers;
    }

    private static String problemOn(HttpResponse<String> answer) {
        return Jsoup.parse(answer.body()).select("[data-problem]").attr("data-problem");
    }
}
