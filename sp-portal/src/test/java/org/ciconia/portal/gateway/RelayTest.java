package org.ciconia.portal.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.ciconia.portal.gateway.Citizen.PORTAL;
import static org.ciconia.portal.gateway.Citizen.location;
import static org.ciconia.portal.support.TestPortal.APPLICATION;

import com.sun.net.httpserver.Headers;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.ciconia.portal.support.TestPortal;
import org.ciconia.testkit.Await;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What passes between a signed-in citizen and an application, and what happens when the application fails. */
@Timeout(120)
class RelayTest {
    private final CompletableFuture<Void> testEnds = new CompletableFuture<>();
    private Citizen citizen;

    @BeforeEach
    void signIn() throws Exception {
        citizen = Citizen.signedIn();
        APPLICATION.echoes();
    }

    @AfterEach
    void letTheApplicationGo() {
        testEnds.complete(null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"POST", "PUT", "PATCH", "PROPFIND"})
    void aBodyLargerThanAnyFormPassesUntouched(String method) {
        String form = "lang=de&bad=%zz&text=" + "ñ".repeat(600_000);

        HttpResponse<String> answer = citizen.send(citizen.request("/services/app/a;b//c%25?x=1&x=2")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .expectContinue(true)
                .method(method, BodyPublishers.ofString(form)));

        assertThat(answer.body().equals(form)).isTrue();
        assertThat(APPLICATION.last().getRequestMethod()).isEqualTo(method);
        assertThat(APPLICATION.last().getRequestURI()).hasToString("/base/a;b//c%25?x=1&x=2");
        assertThat(APPLICATION.last().getRequestHeaders().getFirst("Content-Length"))
                .isEqualTo("1200021");
    }

    @Test
    void anUploadArrivesBeforeItHasEndedAndAQueryMayHoldBrackets() throws Exception {
        CompletableFuture<String> firstPart = new CompletableFuture<>();
        APPLICATION.answers(exchange ->
                firstPart.complete(new String(exchange.getRequestBody().readNBytes(4), UTF_8)));

        try (Socket socket = new Socket("127.0.0.1", URI.create(PORTAL).getPort())) {
            socket.getOutputStream()
                    .write(
                            ("PUT /services/app/f?a[]={1}|% HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\nCookie: "
                                            + citizen.cookieHeader("/") + "\r\n\r\n5\r\nfirst\r\n")
                                    .getBytes(UTF_8));

            assertThat(firstPart.get()).isEqualTo("firs");
            assertThat(APPLICATION.last().getRequestURI()).hasToString("/base/f?a%5B%5D=%7B1%7D%7C%25");
        }
    }

    @Test
    void aDownloadArrivesBeforeItHasEndedAndSigningOutBreaksItOff() throws Exception {
        APPLICATION.answers(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (!testEnds.isDone()) {
                exchange.getResponseBody().write("first".getBytes(UTF_8));
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(100_000_000);
            }
        });
        InputStream download = download();

        assertThat(download.readNBytes(5)).asString().isEqualTo("first");

        citizen.signOut();
        assertThatIOException().isThrownBy(download::readAllBytes);
    }

    @Test
    void halfADownloadDoesNotPassForAWholeOne() throws Exception {
        APPLICATION.answers(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("half".getBytes(UTF_8));
            exchange.getResponseBody().flush();
            throw new IllegalStateException("The application drops the connection");
        });

        assertThatIOException().isThrownBy(() -> download().readAllBytes());
    }

    @Test
    void theBrowserCannotSpeakForThePortalAndItsCookiesStayBehind() {
        citizen.browser().cookies().put("theme", "dark");
        citizen.send(citizen.request("/services/app/")
                .headers("ciconia-identity", "forged", "Ciconia_Identity", "forged", "Ciconia-Web-Tier", "forged")
                .headers("X-Forwarded-For", "forged", "X_Forwarded_Prefix", "forged", "Forwarded", "forged")
                .header("X-Own", "kept, \"as it is\"; q=1"));

        Headers arrived = APPLICATION.last().getRequestHeaders();
        assertThat(arrived.values().toString()).doesNotContain("forged");
        assertThat(arrived.get("Ciconia-Identity")).hasSize(1);
        assertThat(arrived.get("Cookie")).containsExactly("theme=dark");
        assertThat(arrived.get("X-Own")).containsExactly("kept, \"as it is\"; q=1");
        assertThat(arrived.get("X-Forwarded-Prefix")).containsExactly("/services/app");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Set-Cookie              | a=b; Path=/; Domain=example.org; HttpOnly | a=b; Path=/services/app/; HttpOnly
            Set-Cookie              | a=b; path=/services/app/x                 | a=b; Path=/services/app/x
            Set-Cookie              | a="b"; Expires=Tue, 01 Jan 2030 00:00:00 GMT | a="b"; Expires=Tue, 01 Jan 2030 00:00:00 GMT
            ETag                    | "a,b"                                     | "a,b"
            Set-Cookie              | portal-session=planted                    |
            Set-Cookie              | =portal-session=planted                   |
            Location                | APPLICATION/base/x?y                      | PORTAL/services/app/x?y
            Set-Cookie              | __Host-a=b; Secure; Path=/                |
            Location                | /base//example.org                        | PORTAL/services/app//example.org
            Location                | /services/app/x                           | PORTAL/services/app/x
            Location                | PORTAL/login                              | PORTAL/services/app/login
            Location                | PORTAL/logout                             | PORTAL/logout
            Location                | https://example.org/base                  | https://example.org/base
            Cache-Control           | public, max-age=60, s-maxage=600          | private, max-age=60
            Content-Security-Policy | script-src 'self'                         | script-src 'self'
            Service-Worker-Allowed  | /                                         |
            """)
    void anApplicationsHeadersSpeakOnlyForItself(String name, String sent, String arrives) {
        APPLICATION.echoes(name, sent.replace("APPLICATION", APPLICATION.url()).replace("PORTAL", PORTAL));

        assertThat(citizen.open("/services/app/").headers().allValues(name))
                .isEqualTo(arrives == null ? List.of() : List.of(arrives.replace("PORTAL", PORTAL)));
    }

    @Test
    void atAServicesOwnHostADocumentIsNotShownWithoutAsking() {
        APPLICATION.echoes("Content-Type", "application/pdf", "Cache-Control", "max-age=600");

        assertThat(citizen.follow("/services/own/").headers().allValues("Cache-Control"))
                .containsExactly("private, no-cache, max-age=600");
    }

    @Test
    void aRefusalThatComesBeforeTheUploadHasEndedReachesTheBrowser() throws Exception {
        APPLICATION.answers(exchange -> {
            exchange.sendResponseHeaders(413, 2);
            exchange.getResponseBody().write("no".getBytes(UTF_8));
            exchange.getResponseBody().flush();
            testEnds.join();
        });
        try (Socket socket = new Socket("127.0.0.1", URI.create(PORTAL).getPort())) {
            socket.getOutputStream()
                    .write(("PUT /services/app/f HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000\r\nCookie: "
                                    + citizen.cookieHeader("/") + "\r\n\r\nfirst")
                            .getBytes(UTF_8));

            assertThat(socket.getInputStream().readNBytes(12)).asString().isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void aPageIsNeverCachedAndIsFreeOfThePortalsPolicy() {
        APPLICATION.echoes("Content-Type", "text/html", "Cache-Control", "max-age=600");

        assertThat(citizen.open("/services/app/").headers().map())
                .containsEntry("cache-control", List.of("no-store"))
                .containsEntry("content-security-policy", List.of("frame-ancestors 'self'"));
        assertThat(location(citizen.open("/services/app?x"))).isEqualTo(PORTAL + "/services/app/?x");
    }

    @ParameterizedTest
    @CsvSource({"down, 502, This service is not working just now", "slow, 504, This service is taking too long"})
    void anApplicationThatFailsGetsAPageAndTheLogHasNoPath(String service, int status, String title) {
        APPLICATION.answers(exchange -> testEnds.join());

        HttpResponse<String> answer = citizen.open("/services/" + service + "/my-illness");

        assertThat(answer.statusCode()).isEqualTo(status);
        assertThat(answer.body()).contains(title, "href=\"" + PORTAL + "/services/" + service + "/my-illness\"");
        assertThat(TestPortal.SERVER.logged("service-" + service)).contains("the service " + service);
        assertThat(TestPortal.SERVER.logged("my-illness")).isEmpty();
    }

    @Test
    void anApplicationThatHangsHoldsUpNeitherAnotherNorTheLogin() throws Exception {
        AtomicInteger hanging = new AtomicInteger();
        APPLICATION.answers(exchange -> {
            if (exchange.getRequestURI().getPath().startsWith("/base")) {
                hanging.incrementAndGet();
                testEnds.join();
            }
            exchange.sendResponseHeaders(204, -1);
        });
        var waiting = Stream.generate(() -> Citizen.begin(citizen.request("/services/app/")))
                .limit(32)
                .toList();
        Await.until("all have arrived", () -> hanging.get() == waiting.size());

        assertThat(citizen.open("/services/app/").body()).contains("service-slow");
        assertThat(Citizen.signedIn().follow("/services/own/").statusCode()).isEqualTo(204);
        assertThat(waiting).noneMatch(CompletableFuture::isDone);
        testEnds.complete(null);
        assertThat(waiting).allMatch(answer -> answer.join().statusCode() == 204);
    }

    private InputStream download() throws Exception {
        return Citizen.CLIENT
                .send(citizen.request("/services/app/").build(), HttpResponse.BodyHandlers.ofInputStream())
                .body();
    }
}
