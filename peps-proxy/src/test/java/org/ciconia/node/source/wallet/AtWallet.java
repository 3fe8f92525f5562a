package org.ciconia.node.source.wallet;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.time.Clock;
import java.util.stream.Stream;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeClient;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Logins of a STORK service through a {@link HandmadeWallet}. */
abstract class AtWallet {
    static final String SCHEME = "citizens-wallet";

    static HandmadeWallet wallet;

    @BeforeAll
    static void start() {
        wallet = new HandmadeWallet(Clock.systemUTC(), "DE");
    }

    @AfterAll
    static void stop() {
        wallet.close();
    }

    /** Makes the scheme the only IdP. Its settings are names and values in turn. */
    static void register(Object... settings) {
        TestNode.reset();
        Federation.add("sp", "service", Federation.SERVICE.metadata(), "profile", "stork");
        addScheme(SCHEME, wallet.schemeDocument("https://citizens-wallet.example"), settings);
    }

    static void addScheme(String name, String document, Object... settings) {
        Federation.add(
                "idp",
                name,
                document,
                Stream.concat(Stream.of("profile", "wallet", "level", "high"), Stream.of(settings))
                        .toArray());
    }

    static Delivery askingFor(String... attributes) throws Exception {
        return Federation.serviceAsks(
                "DE",
                Federation.SERVICE.request(
                        Federation.SSO,
                        Stream.of(attributes).map(HandmadeSp.STORK::concat).toList()));
    }

    static Visit visit() throws Exception {
        return visit(Federation.serviceAsks("DE"));
    }

    static Visit visit(Delivery asking) throws Exception {
        return Visit.of(asking.browser(), asking.genuine());
    }

    static Message finish(Visit visit) throws Exception {
        return succeeded(Federation.finish(visit.browser(), visit.present()));
    }

    static Message succeeded(Message answer) {
        assertThat(answer.statusCodes()).as(answer::xml).containsExactly("Success");
        return answer;
    }

    static void assertServiceIsTold(Visit visit, BrowserRequest request, String code) throws Exception {
        assertThat(Message.in(visit.browser().untilItLeaves(request)).xml()).contains(code);
    }

    static void assertRefused(HttpResponse<String> receipt, String code) {
        HandmadeClient.assertError(receipt, 400, "invalid_request");
        assertThat(HandmadeClient.json(receipt).get("error_description").asString())
                .startsWith(code + " (reference ");
    }
}
