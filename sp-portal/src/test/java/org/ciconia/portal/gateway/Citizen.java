package org.ciconia.portal.gateway;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.ciconia.portal.support.TestPortal;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;

/** A browser that can send any request, and keeps the cookies of the portal's host apart from those of a service's own. */
record Citizen(TestBrowser browser, Map<String, String> ownHostCookies) {
    static final String PORTAL = TestPortal.SERVER.url();
    static final String OWN_HOST = PORTAL.replace("127.0.0.1", "localhost");
    static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static Citizen stranger() {
        return new Citizen(TestPortal.SERVER.newBrowser(), new ConcurrentHashMap<>());
    }

    /** At the level substantial, with a name and a date of birth. */
    static Citizen signedIn() throws Exception {
        Citizen citizen = stranger();
        citizen.signInAt("/services/address");
        return citizen;
    }

    /** Returns where the login leads. */
    String signInAt(String path) throws Exception {
        Delivery answer = TestPortal.loginAt(browser, path);
        return browser.open(answer.genuine()).redirect().toString();
    }

    void signOut() {
        browser.open(browser.get("/logout").next());
    }

    HttpRequest.Builder request(String url) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url.startsWith("/") ? PORTAL + url : url));
        return cookiesAt(url).isEmpty() ? request : request.header("Cookie", cookieHeader(url));
    }

    String cookieHeader(String url) {
        return cookiesAt(url).entrySet().stream().map(String::valueOf).collect(Collectors.joining("; "));
    }

    HttpResponse<String> open(String url) {
        return send(request(url).header("Accept", "text/html"));
    }

    /** Follows redirects until an answer is none. */
    HttpResponse<String> follow(String url) {
        HttpResponse<String> answer = open(url);
        return answer.statusCode() / 100 == 3 ? follow(location(answer)) : answer;
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        HttpResponse<String> answer = begin(request).join();
        answer.headers().allValues("Set-Cookie").stream()
                .map(cookie -> cookie.split("[=;]", 3))
                .forEach(parts -> cookiesAt(answer.uri().toString()).put(parts[0], parts[1]));
        return answer;
    }

    static CompletableFuture<HttpResponse<String>> begin(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    static String location(HttpResponse<?> answer) {
        return answer.headers().firstValue("Location").orElseThrow();
    }

    private Map<String, String> cookiesAt(String url) {
        return url.startsWith(OWN_HOST) ? ownHostCookies : browser.cookies();
    }
}
