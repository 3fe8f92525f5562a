package org.ciconia.node.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.ciconia.node.support.TestNode;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.store.Tickets;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Reads the {@link TestNode}'s console in a session that may change nothing. */
final class Viewer {
    private final String session =
            TestNode.bean(Tickets.class).issue(new Staff("viewer", false, "form", null), Duration.ofHours(1));

    Document open(String path) {
        HttpResponse<String> response = TestNode.send(
                TestNode.toAdminPort(path).header("Accept", "text/html").header("Cookie", "node-admin=" + session));
        return response.headers()
                .firstValue("Location")
                .map(this::open)
                .orElseGet(() -> Jsoup.parse(response.body(), path));
    }

    Document lookUp(String text) {
        return open("/cases/search?text=" + URLEncoder.encode(text, UTF_8));
    }
}
