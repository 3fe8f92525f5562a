package org.ciconia.node.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** One browser at the {@link TestNode}. It agrees to everything, and halts at each message that it is to carry away. */
public final class ConsentingBrowser {
    private final Map<String, String> cookies = new HashMap<>();
    private final List<Document> pages = new ArrayList<>();

    /** A whole login, in which the IdP's usual answer is changed in this way. */
    public static NodeMessage login(String request, UnaryOperator<String> change) {
        ConsentingBrowser visitor = new ConsentingBrowser();
        return visitor.answer(visitor.ask(request), change);
    }

    public static NodeMessage login(String request) {
        return login(request, UnaryOperator.identity());
    }

    public NodeMessage ask(String request) {
        return deliver("/saml/sso", "SAMLRequest", Partners.signed(request));
    }

    /** Delivers the IdP's answer. If the node refused the request before it asked the IdP, returns that refusal. */
    public NodeMessage answer(NodeMessage request, UnaryOperator<String> change) {
        return request.root().name().equals("AuthnRequest")
                ? deliver(
                        "/saml/acs",
                        "SAMLResponse",
                        Partners.signed(
                                change.apply(Partners.response(request.root().requireAttribute("ID")))))
                : request;
    }

    public NodeMessage deliver(String path, String field, byte[] xml) {
        Document page = post(
                path, List.of(Map.entry(field, Base64.getEncoder().encodeToString(xml)), Map.entry("country", "DE")));
        while (page.selectFirst("[name^=SAMLRe], [data-problem]") == null) {
            Element form = page.expectFirst("form");
            page = post(
                    form.attr("action").substring(TestNode.URL.length()),
                    form.select("input, [value=continue]").stream()
                            .map(input -> Map.entry(input.attr("name"), input.val()))
                            .toList());
        }
        return NodeMessage.from(page);
    }

    /** The text of every page that it was shown. */
    public String read() {
        return pages.stream().map(Document::text).collect(Collectors.joining("\n"));
    }

    public ConsentingBrowser reading(String language) {
        cookies.put("node-lang", language);
        return this;
    }

    private Document post(String path, List<Map.Entry<String, String>> fields) {
        String body = fields.stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        return open(HttpRequest.newBuilder(URI.create(TestNode.URL + path))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private Document open(HttpRequest.Builder request) {
        HttpResponse<String> response = TestNode.send(request.header(
                "Cookie", cookies.entrySet().stream().map(String::valueOf).collect(Collectors.joining("; "))));
        response.headers().allValues("Set-Cookie").stream()
                .map(cookie -> cookie.split("[=;]"))
                .forEach(parts -> cookies.put(parts[0], parts[1]));
        Optional<String> next = response.headers().firstValue("Location");
        if (next.isPresent()) {
            return open(HttpRequest.newBuilder(URI.create(next.get())));
        }
        pages.add(Jsoup.parse(response.body()));
        return pages.get(pages.size() - 1);
    }
}
