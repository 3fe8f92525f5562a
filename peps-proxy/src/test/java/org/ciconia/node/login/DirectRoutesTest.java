package org.ciconia.node.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.ciconia.node.support.TestNode;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Direct;
import org.ciconia.web.page.Pages;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.HandlerMapping;

/** A route that is called directly answers as it does through Spring MVC, which an escaped letter in its path leads to. */
class DirectRoutesTest {
    private static final String BY_MVC = "by-mvc";

    @Controller
    record Sample(Pages pages) {
        @Direct
        @RequestMapping(
                path = "/sample",
                method = {RequestMethod.GET, RequestMethod.POST})
        ResponseEntity<String> answer(Browser browser) {
            browser.response()
                    .setHeader(
                            BY_MVC,
                            String.valueOf(
                                    browser.request().getAttribute(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE)
                                            != null));
            return browser.field("give").equals("page")
                    ? pages.show(
                            new Pages.AutoPostPage("https://sp.invalid/", Map.of("name", "Ελένη"), Optional.empty()))
                    : pages.goTo("/next");
        }
    }

    @ParameterizedTest
    @CsvSource({"GET, page, 200", "POST, page, 200", "GET, redirect, 303", "POST, redirect, 303"})
    void bothWaysGiveTheSameAnswer(String method, String give, int status) {
        HttpResponse<String> direct = send(method, "/sample?lang=el&give=" + give);
        HttpResponse<String> general = send(method, "/%73ample?lang=el&give=" + give);

        assertThat(direct.headers().firstValue(BY_MVC)).contains("false");
        assertThat(general.headers().firstValue(BY_MVC)).contains("true");
        assertThat(direct.statusCode()).isEqualTo(status).isEqualTo(general.statusCode());
        assertThat(headersOf(direct))
                .containsKeys("content-security-policy", "set-cookie")
                .isEqualTo(headersOf(general));
        assertThat(direct.body()).isEqualTo(general.body());
    }

    @ParameterizedTest
    @ValueSource(strings = {"/saml/sso", "/step/country", "/step/types", "/step/idp", "/step/values"})
    void bothWaysGiveTheSameErrorPage(String path) {
        HttpResponse<String> direct = send("GET", path);
        HttpResponse<String> general = send("GET", "/%73" + path.substring(2));

        assertThat(direct.statusCode()).isEqualTo(400).isEqualTo(general.statusCode());
        assertThat(headersOf(direct)).isEqualTo(headersOf(general));
        assertThat(problemOn(direct)).isIn("message-missing", "login-unknown").isEqualTo(problemOn(general));
    }

    @Test
    void theAdminPortHasNoSuchRoute() {
        HttpRequest.Builder request = TestNode.toAdminPort("/sample")
                .header("Authorization", "Bearer " + TestNode.SERVER.admin().token());

        assertThat(TestNode.send(request).statusCode()).isEqualTo(404);
    }

    private static HttpResponse<String> send(String method, String path) {
        return TestNode.send(HttpRequest.newBuilder(URI.create(TestNode.URL + path))
                .method(method, HttpRequest.BodyPublishers.noBody()));
    }

    private static Map<String, Object> headersOf(HttpResponse<String> answer) {
        Map<String, Object> headers = new TreeMap<>(answer.headers().map());
        headers.remove("date");
        headers.remove(BY_MVC);
        return headers;
    }

    private static String problemOn(HttpResponse<String> answer) {
        return Jsoup.parse(answer.body()).select("[data-problem]").attr("data-problem");
    }
}
