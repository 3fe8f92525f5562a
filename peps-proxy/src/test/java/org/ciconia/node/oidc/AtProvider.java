package org.ciconia.node.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeProvider;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Logins of a STORK service through a {@link HandmadeProvider}, which is the node's only IdP. */
abstract class AtProvider {
    HandmadeProvider provider;

    /** A browser that has been sent to the provider, and the parameters with which it is about to come back. */
    record Visit(TestBrowser browser, Map<String, String> request, Map<String, String> answer) {
        BrowserRequest back() {
            return BrowserRequest.get(request.getOrDefault("redirect_uri", TestNode.URL + "/oidc/callback") + "?"
                    + answer.entrySet().stream()
                            .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                            .collect(Collectors.joining("&")));
        }

        Message finish() throws Exception {
            Message message = Federation.finish(browser, back());
            assertThat(message.statusCodes()).as(message::xml).containsExactly("Success");
            return message;
        }

        /** Returns the line in the node's log. */
        String assertRefused(String code) {
            BrowserPage page = browser.open(back());
            assertThat(page.status()).isIn(200, 400);
            assertThat(page.problem())
                    .isEqualTo(ErrorCode.ofCode(code).orElseThrow().disclosed().code());
            String logged = TestNode.logged(page.reference());
            assertThat(logged)
                    .contains(code + ": expected")
                    .doesNotContain("Peña", HandmadeProvider.CODE, HandmadeProvider.ACCESS_TOKEN);
            return logged;
        }
    }

    @BeforeEach
    void start() throws IOException {
        provider = new HandmadeProvider();
    }

    @AfterEach
    void stop() {
        provider.close();
    }

    /** @param settings name and value in turn */
    void register(Object... settings) {
        TestNode.reset();
        Federation.add("sp", "service", Federation.SERVICE.metadata(), "profile", "stork");
        Federation.add(
                "idp",
                "provider",
                provider.issuer(),
                Stream.concat(Stream.of("profile", "oidc", "level", "substantial"), Stream.of(settings))
                        .toArray());
    }

    Visit visit() throws Exception {
        return visit(Federation.serviceAsks("DE"));
    }

    Visit visit(Delivery asking) {
        return visit(asking.browser(), asking.genuine());
    }

    Visit visit(TestBrowser browser, BrowserRequest first) {
        URI sent = browser.untilItLeaves(first).url();
        assertThat(sent.toString()).startsWith(provider.issuer() + "/authorize?tenant=1&");
        Map<String, String> request = HandmadeProvider.fieldsOf(sent.getRawQuery());
        return new Visit(browser, request, provider.answer(request));
    }
}
