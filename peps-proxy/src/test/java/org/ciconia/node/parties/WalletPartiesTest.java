package org.ciconia.node.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.ECKey;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.node.support.TestNode;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.testkit.AdminApi;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A wallet scheme is registered like any other IdP, and neither its trust nor its identifiers change unnoticed. */
class WalletPartiesTest {
    private static final String ASKED = "confirmation-needed";
    private static final String NUMBER = "personal_administrative_number";
    private static final String FIRST = anchor("First authority");
    private static final String SECOND = anchor("Second authority");

    private final AdminApi admin = TestNode.SERVER.admin();

    @BeforeEach
    void reset() {
        TestNode.reset();
    }

    @Test
    void whatTheApiShowsCanBeAppliedAgainAndAChangeCanBeUndone() {
        JsonNode added =
                add("shown", scheme("shown", issuer("pid", FIRST, NUMBER))).ok();
        assertThat(added.at("/certificates/0/certificate/subject").asString()).contains("First authority");
        assertThat(added.at("/mapping/0/theirs").asString()).isEqualTo(NUMBER + " of pid");

        JsonNode again = added.get("definition").deepCopy().asObject().set("metadata", added.get("metadata"));
        assertThat(admin.call("POST", "/api/apply", List.of(again))
                        .ok()
                        .at("/0/action")
                        .asString())
                .isEqualTo("keep");

        admin.change("shown", Map.of("qr", true, "metadata", scheme("shown", issuer("pid", SECOND, NUMBER))))
                .ok();
        assertThat(admin.get("/api/parties/shown/history").get(0).findValuesAsString("subject"))
                .containsExactly("qr", "anchors of pid");
        assertThat(admin.call("POST", "/api/parties/shown/rollback?to=1", null)
                        .ok()
                        .get("metadata"))
                .isEqualTo(added.get("metadata"));
    }

    @Test
    void aSchemeIsOnlyEverAnIdpOfThisCountry() {
        Object scheme = scheme("placed", issuer("pid", FIRST, NUMBER));

        assertThat(admin.add("sp", "placed", scheme, "profile", "wallet").body())
                .contains("cannot have the profile wallet");
        assertThat(admin.add("peer", "placed", scheme, "profile", "wallet", "country", "ES")
                        .body())
                .contains("cannot have the profile wallet");
        assertThat(admin.add("idp", "placed", scheme, "profile", "wallet", "country", "ES")
                        .body())
                .contains("must be in DE");
        assertThat(admin.add("idp", "placed", scheme, "profile", "wallet", "subject", NUMBER)
                        .body())
                .contains("subject has no meaning");
        assertThat(admin.get("/api/parties")).isEmpty();
    }

    @Test
    void aBareCertificateGetsAnExampleOfWhatToWrite() {
        assertThat(add("bare", FIRST).json().at("/findings/0/message").asString())
                .contains("This is a certificate", "\"anchors\": [");
    }

    @Test
    void losingAnIssuerOrItsClaimNeedsConfirmingOnceCitizensHaveSignedIn() {
        add("served", scheme("served", issuer("old", FIRST, NUMBER))).ok();
        changeIssuers("served", issuer("pid", FIRST, NUMBER)).ok();
        TestNode.bean(Outcomes.class).succeeded("some-service", "served");

        assertThat(changeIssuers("served", issuer("renamed", FIRST, NUMBER)).body())
                .contains(ASKED, "the issuer pid");
        assertThat(changeIssuers("served", issuer("pid", FIRST, "tax_number")).body())
                .contains(ASKED, "to tax_number");
        changeIssuers("served", issuer("pid", FIRST, NUMBER), issuer("more", SECOND, NUMBER))
                .ok();
        assertThat(changeIssuers("served", issuer("more", FIRST, NUMBER), issuer("pid", SECOND, NUMBER))
                        .body())
                .contains(ASKED, "as those of more");
        assertThat(admin.call("POST", "/api/parties/served/rollback?to=2", null).body())
                .contains(ASKED, "the issuer more");

        TestNode.reset();
        assertThat(add("namesake", scheme("served", issuer("renamed", FIRST, NUMBER)))
                        .body())
                .contains(ASKED);
    }

    @Test
    void aPublishedSchemeChangesOnlyWithTheOperatorsConsent() throws IOException {
        AtomicReference<Object> published = new AtomicReference<>(scheme("fetched", issuer("pid", FIRST, NUMBER)));
        HttpServer publisher = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        publisher.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json(published.get()).getBytes(UTF_8));
            exchange.close();
        });
        publisher.start();
        try {
            add("fetched", "http://127.0.0.1:" + publisher.getAddress().getPort() + "/scheme.json")
                    .ok();
            assertThat(refresh("").ok().get("version").asInt()).isEqualTo(1);

            published.set(scheme("fetched", issuer("pid", FIRST, "tax_number")));
            assertThat(refresh("").body()).contains(ASKED, "identifier of pid");
            published.set(scheme("fetched", issuer("pid", SECOND, NUMBER)));
            assertThat(refresh("").body()).contains(ASKED, "Second authority");
            assertThat(admin.get("/api/parties/fetched").get("certificates").toString())
                    .contains("First authority");
            assertThat(new StaffBrowser().open("/").text()).contains("could not be renewed", "Second authority");

            assertThat(refresh("?confirm=true").ok().get("certificates").toString())
                    .contains("Second authority");
        } finally {
            publisher.stop(0);
        }
    }

    @Test
    void theConsoleAddsAndChangesAScheme() {
        StaffBrowser staff = new StaffBrowser();
        Document form = staff.click(staff.open("/"), "Add a wallet scheme");

        Document refused = staff.send(form, "name", "typed", "metadata", FIRST);
        assertThat(refused.text()).contains("Nothing was saved", "This is a certificate");
        Document page = staff.send(refused, "metadata", json(scheme("typed", issuer("pid", FIRST, NUMBER))));
        assertThat(page.select("[data-metadata]").text()).contains("anchors of pid", "First authority", "haip-vp://");

        Document changed = staff.send(staff.click(page, "Change"), "qr", "true");
        assertThat(changed.text()).contains("QR codes are on");
    }

    @Test
    void onlyWalletsGetTheAccessCertificate() throws JOSEException {
        X509Certificate access = TestNode.bean(Keys.class).current().access().certificate();
        add("told", scheme("told", issuer("pid", FIRST, NUMBER))).ok();

        assertThat(admin.call("GET", "/api/parties/told/our-metadata", null).body())
                .startsWith(Certificates.pem(access));
        for (String path : List.of("/metadata/idp", "/metadata/sp")) {
            AdminApi.Reply published = AdminApi.send("GET", TestNode.URL + path, null);
            assertThat(published.status()).as(path).isEqualTo(200);
            assertThat(published.body().replaceAll("\\s", ""))
                    .contains(Certificates.base64(TestNode.SIGNING_KEY.certificate()))
                    .doesNotContain(Certificates.base64(access));
        }
        assertThat(AdminApi.send("GET", TestNode.URL + "/oidc/jwks", null)
                        .json()
                        .findValuesAsString("x"))
                .contains(ECKey.parse(TestNode.SIGNING_KEY.certificate()).getX().toString())
                .doesNotContain(ECKey.parse(access).getX().toString());
    }

    private AdminApi.Reply add(String name, Object scheme) {
        return admin.add("idp", name, scheme, "profile", "wallet", "enabled", true);
    }

    private AdminApi.Reply changeIssuers(String name, Object... issuers) {
        return admin.change(name, Map.of("metadata", scheme(name, issuers)));
    }

    private AdminApi.Reply refresh(String query) {
        return admin.call("POST", "/api/parties/fetched/refresh" + query, null);
    }

    private static Object scheme(String name, Object... issuers) {
        return Map.of("id", "https://" + name + ".wallet.example.org", "issuers", List.of(issuers));
    }

    private static Object issuer(String id, String anchor, String claim) {
        return Map.of("id", id, "anchors", List.of(anchor), "identifier", claim);
    }

    private static String anchor(String name) {
        return Certificates.pem(new KeyMaker(Clock.systemUTC()).authority(name).certificate());
    }

    private static String json(Object value) {
        return JsonMapper.shared().writeValueAsString(value);
    }
}
