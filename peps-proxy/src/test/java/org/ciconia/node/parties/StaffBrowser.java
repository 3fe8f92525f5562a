package org.ciconia.node.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.node.support.TestNode;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.store.Tickets;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** A browser at the console. It fails the test if a page is the answer to a POST, because Back and reload would break there. */
final class StaffBrowser {
    private static final String BOUNDARY = "part-boundary";

    private String cookie = "";

    StaffBrowser() {
        signIn(open("/sign-in"));
    }

    /** With a session such as a sign-in by OpenID Connect opens. */
    StaffBrowser asViewer() {
        cookie = cookie.split("=")[0] + "="
                + TestNode.bean(Tickets.class).issue(new Staff("viewer", false, "form", null), Duration.ofMinutes(1));
        return this;
    }

    Document signIn(Document page) {
        return send(page, "token", TestNode.SERVER.admin().token());
    }

    void letSessionRunOut() {
        assertThat(TestNode.bean(Tickets.class).take(cookie.split("=")[1], Staff.class))
                .isPresent();
    }

    Document open(String url) {
        return follow(request(url));
    }

    Document click(Document page, String link) {
        return open(page.expectFirst("main a:containsOwn(" + link + ")").absUrl("href"));
    }

    /** Sends the page's form. The fields are names and values in turn, and a {@code file} is uploaded as chosen.xml. */
    Document send(Document page, String... fields) {
        return send(page.expectFirst("main form"), fields);
    }

    Document press(Document page, String button) {
        return send(page.expectFirst("form:has(button:containsOwn(" + button + "))"));
    }

    private Document send(Element form, String... fields) {
        List<Map.Entry<String, String>> all = new ArrayList<>();
        ((FormElement) form).formData().forEach(field -> all.add(Map.entry(field.key(), field.value())));
        all.removeIf(field -> field.getKey().matches("file|check"));
        for (int i = 0; i < fields.length; i += 2) {
            String name = fields[i];
            all.removeIf(field -> field.getKey().equals(name));
            all.add(Map.entry(name, fields[i + 1]));
        }
        boolean multipart = form.hasAttr("enctype");
        String body = multipart
                ? all.stream().map(StaffBrowser::part).collect(Collectors.joining()) + "--" + BOUNDARY + "--\r\n"
                : all.stream()
                        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                        .collect(Collectors.joining("&"));
        return follow(request(form.absUrl("action"))
                .header(
                        "Content-Type",
                        multipart ? "multipart/form-data; boundary=" + BOUNDARY : "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private static String part(Map.Entry<String, String> field) {
        return "--%s\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n%s\r\n"
                .formatted(
                        BOUNDARY,
                        field.getKey(),
                        field.getKey().equals("file") ? "; filename=\"chosen.xml\"" : "",
                        field.getValue());
    }

    private HttpRequest.Builder request(String url) {
        URI admin = URI.create(TestNode.SERVER.admin().url() + "/");
        assertThat(admin.resolve(url).getAuthority()).isEqualTo(admin.getAuthority());
        return HttpRequest.newBuilder(admin.resolve(url))
                .header("Accept", url.startsWith("/api/") ? "application/json" : "text/html")
                .header("Cookie", cookie);
    }

    private Document follow(HttpRequest.Builder request) {
        HttpResponse<String> response = TestNode.send(request);
        response.headers().firstValue("Set-Cookie").ifPresent(set -> cookie = set.split(";")[0]);
        if (response.statusCode() == 303) {
            return open(response.headers().firstValue("Location").orElseThrow());
        }
        Document page = Jsoup.parse(response.body(), response.uri().toString());
        assertThat(response.request().method()).as(page.text()).isEqualTo("GET");
        assertThat(response.statusCode()).as(page.text()).isLessThan(500);
        return page;
    }
}
