package org.ciconia.node.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.Partners.SP;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.node.support.ConsentingBrowser;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.Registry;
import org.ciconia.testkit.HandmadeIdp;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the front page says needs attention. */
class FrontPageTest {
    private final Viewer viewer = new Viewer();

    @BeforeEach
    void reset() {
        TestNode.reset();
    }

    @Test
    void aPartyThatHasJustBrokenAndALastIdpThatIsDisabledAreShown() {
        Federation.register();
        Outcomes outcomes = TestNode.bean(Outcomes.class);
        IntStream.range(0, 500).forEach(i -> outcomes.succeeded("service", "es"));
        IntStream.range(0, 3).forEach(i -> outcomes.failed("service", "es", "audience-wrong", "es"));
        Federation.ADMIN.change("national", Map.of("enabled", false)).ok();

        assertThat(new Viewer().open("/").text())
                .contains("Its last 3 logins failed", "No identity provider is enabled");
        outcomes.succeeded("service", "es");
        assertThat(new Viewer().open("/").text()).doesNotContain("Its last 3 logins failed");
    }

    @Test
    void aViewerCannotMakeTheServerContactAParty() {
        Federation.register();

        for (String page : List.of("check", "rollback?from=1&to=1")) {
            assertThat(new Viewer().open("/parties/national/" + page).text())
                    .as(page)
                    .containsIgnoringCase("a viewer");
        }
    }

    @Test
    void aHealthyPartyAndADraftNeedNoAttention() {
        ok(add("idp", "front-healthy", Partners.idp("urn:healthy")));
        ok(add("idp", "front-draft", ending("urn:draft", Duration.ofHours(1)), "enabled", false));

        assertThat(viewer.open("/").select("[data-all-well]")).hasSize(1);
    }

    @Test
    void whatIsBrokenComesBeforeWhatWillBreakAndIsNotCountedAgainstTheRequester() {
        ok(add("sp", "front-sp", Partners.sp(SP, "")));
        ok(add("idp", "front-soon", ending("urn:soon", Duration.ofDays(6)), "level", "low"));
        ok(add("idp", "front-expired", ending("urn:expired", Duration.ofSeconds(2)), "level", "high"));
        TestNode.soon(() -> concerns().contains("front-expired metadata-expired"));

        assertThat(concerns()).containsExactly("front-expired metadata-expired", "front-soon metadata-expires-soon");
        assertThat(viewer.open("/")
                        .select("[data-party=front-expired] .tag.failed")
                        .text())
                .isEqualTo("Needs attention");

        String reference = ConsentingBrowser.login(
                        Partners.request("", Partners.context("minimum", Partners.LOA + "substantial")))
                .reference();
        assertThat(viewer.lookUp(reference).text()).contains("Caused by front-expired", "metadata-expired");
        assertThat(TestNode.get("/api/parties/front-sp").get("outcomes")).isEmpty();
    }

    @Test
    void certificatesShowFromAMonthBeforeTheyEnd() {
        ok(add("idp", "front-late", withKeyEndingIn("late", 32)));
        ok(add("idp", "front-near", withKeyEndingIn("near", 20)));
        ok(add("idp", "front-past", withKeyEndingIn("past", -2)));

        assertThat(concerns()).containsExactly("front-past certificate-expired", "front-near certificate-expires-soon");
    }

    @Test
    void aFailingRefreshShows() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/metadata", call -> {
            try (call) {
                call.sendResponseHeaders(200, 0);
                call.getResponseBody().write(Partners.idp("urn:fetched").getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
        try {
            ok(add(
                    "idp",
                    "front-fetched",
                    "http://127.0.0.1:" + server.getAddress().getPort() + "/metadata"));
            assertThat(concerns()).isEmpty();
            server.removeContext("/metadata");
            TestNode.call("POST", "/api/parties/front-fetched/refresh", "");

            assertThat(concerns()).containsExactly("front-fetched refresh-failed");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void anUntrustedPeerShowsAndItsRefusedRequestsLeadToIt() throws IOException {
        ok(add("peer", "front-peer", Partners.connector("Test:connector:1"), "country", "EL"));
        Path anchor = TestNode.file("EL.pem");
        byte[] good = Files.readAllBytes(anchor);
        try {
            Files.delete(anchor);
            TestNode.soon(() -> TestNode.bean(Registry.class)
                    .parties()
                    .findNamed("front-peer")
                    .isEmpty());

            assertThat(concerns()).first().isEqualTo("front-peer metadata-not-trusted");
            String reference = ConsentingBrowser.login(Partners.eidasRequest()).reference();
            assertThat(viewer.lookUp(reference).text()).contains("in the name of front-peer", "metadata-not-trusted");
        } finally {
            Files.write(anchor, good);
        }
    }

    private List<String> concerns() {
        return viewer.open("/").select("[data-concern]").eachAttr("data-concern");
    }

    private static String ending(String entityId, Duration in) {
        return Partners.idp(entityId)
                .replace("entityID=", "validUntil='" + Instant.now().plus(in) + "' entityID=");
    }

    /** A new certificate lasts three years. */
    private static String withKeyEndingIn(String name, int days) {
        Credential key = new KeyMaker(Clock.offset(Clock.systemUTC(), Duration.ofDays(days - 3 * 365))).onCurve(name);
        return new HandmadeIdp(name, key, TestNode.PARTNER).metadata();
    }
}
