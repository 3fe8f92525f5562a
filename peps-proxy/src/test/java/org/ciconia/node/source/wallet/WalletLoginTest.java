package org.ciconia.node.source.wallet;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Attribute;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeClient;
import org.ciconia.node.support.TestNode;
import org.ciconia.oidc.claims.Claims;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.HandmadeAnswer;
import org.ciconia.testkit.HandmadeStorkNode;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The wallet serves the same login as any IdP, once, and only in the browser that began it. */
class WalletLoginTest extends AtWallet {

    @BeforeEach
    void registerScheme() {
        register();
    }

    @Test
    void aStorkServiceGetsTheCitizenAndTheTrailHasBothHashes() throws Exception {
        Instant start = Instant.now();
        Visit visit = visit();
        HttpResponse<String> request = visit.fetch();
        assertThat(visit.link()).startsWith("haip-vp://?client_id=x509_hash");
        assertThat(request.headers().firstValue("Content-Type")).hasValue("application/oauth-authz-req+jwt");
        assertThat(visit.fetch().body()).isEqualTo(request.body());

        String response = visit.answer().response();
        Message answer = succeeded(
                Federation.finish(visit.browser(), Visit.wayBackIn(visit.post(Map.of("response", response)))));

        assertThat(answer.values("surname")).containsExactly("Mustermann");
        assertThat(answer.values("eIdentifier")).singleElement().asString().matches("DE/DE/[0-9a-f]{64}");
        assertThat(finish(visit()).values("eIdentifier")).isEqualTo(answer.values("eIdentifier"));
        assertThat(TestNode.trailSince(start))
                .containsSubsequence(
                        "request-out " + SCHEME + " sent",
                        "response-in " + SCHEME + " received",
                        "response-out service success");
        assertThat(TestNode.get("/api/audit?from=" + start).findValuesAsString("sha256"))
                .contains(Crypto.sha256Hex(request.body()), Crypto.sha256Hex(response));
    }

    @Test
    void anOpenIdClientGetsTheCitizen() throws Exception {
        HandmadeClient client = new HandmadeClient("wallet-client").register(Map.of());
        Visit visit = Visit.of(TestNode.SERVER.newBrowser(), client.request());

        String code =
                client.answerIn(visit.browser().untilItLeaves(visit.present())).get("code");

        JWTClaimsSet claims = client.idTokenIn(client.redeem(code));
        assertThat(claims.getClaims()).containsEntry("given_name", "Erika").containsEntry("birthdate", "1984-01-26");
        assertThat(claims.getSubject()).startsWith("DE/DE/");
    }

    @Test
    void aPeerGetsTheCitizenAfterConsentToTheValues() throws Exception {
        addSpain();
        Visit visit = visit(Federation.spainAsks());

        BrowserRequest values = visit.browser().open(visit.present()).next();

        assertThat(visit.browser().open(values).html().text()).contains("Nothing has been sent yet", "Mustermann");
        assertThat(visit.reload().redirect()).isEqualTo(values.url());
        assertThat(succeeded(Federation.finish(visit.browser(), values))
                        .values("eIdentifier")
                        .get(0))
                .startsWith("DE/ES/");
    }

    @Test
    void aServiceThatAsksAboutAgeNeverSeesTheDateOfBirth() throws Exception {
        Visit visit = visit(askingFor("isAgeOver*=18"));
        HandmadeAnswer dateOnly = visit.answer();
        dateOnly.claims.remove("age_equal_or_over");
        dateOnly.disclosesAll = true;

        Message answer = succeeded(Federation.finish(visit.browser(), Visit.wayBackIn(visit.post(dateOnly))));

        assertThat(answer.attributeNames()).containsExactly("isAgeOver");
        assertThat(answer.values("isAgeOver")).containsExactly("18");
        assertThat(answer.xml()).doesNotContain("19840126", "1984-01-26", "Mustermann");
    }

    @Test
    void ofManyCopiesOfAnAnswerOnlyOneCounts() throws Exception {
        Visit visit = visit();
        Map<String, String> form = Map.of("response", visit.answer().response());
        ExecutorService senders = Executors.newFixedThreadPool(8);
        List<HttpResponse<String>> receipts = new ArrayList<>();
        try {
            Callable<HttpResponse<String>> posting = () -> visit.post(form);
            for (Future<HttpResponse<String>> receipt : senders.invokeAll(Collections.nCopies(8, posting))) {
                receipts.add(receipt.get());
            }
        } finally {
            senders.shutdown();
        }

        assertThat(receipts)
                .filteredOn(one -> one.statusCode() != 200)
                .hasSize(7)
                .allSatisfy(one -> {
                    assertRefused(one, "message-replayed");
                    assertThat(one.body()).doesNotContain("redirect_uri");
                });
        assertRefused(visit.fetch(), "message-replayed");
        receipts.removeIf(one -> one.statusCode() != 200);
        succeeded(Federation.finish(visit.browser(), Visit.wayBackIn(receipts.get(0))));
        assertRefused(visit.post(form), "message-replayed");
    }

    @Test
    void neitherTheCodeNorTheCookieWillDoAlone() throws Exception {
        Visit visit = visit();
        BrowserRequest back = visit.present();

        BrowserPage withoutCode = visit.reload();
        assertThat(withoutCode.redirect()).isNull();
        assertThat(withoutCode.html().text()).contains("This request to your wallet has ended");
        visit.browser()
                .assertRefused(BrowserRequest.get(TestNode.URL + WalletPaths.returnWith("guess")), "login-unknown");

        succeeded(Federation.finish(visit.browser(), back));
    }

    @Test
    void anotherBrowserUsesUpTheCode() throws Exception {
        for (TestBrowser other : List.of(TestNode.SERVER.newBrowser(), visit().browser())) {
            Visit visit = visit();
            BrowserRequest back = visit.present();

            BrowserPage refused = other.assertRefused(back, "browser-wrong");

            assertThat(refused.html().text()).doesNotContain("Mustermann");
            assertThat(visit.browser().open(back).redirect())
                    .isEqualTo(visit.address().url());
            assertThat(visit.reload().html().text()).contains("opened another browser", refused.reference());
            finish(Visit.of(visit.browser(), visit.choose("again")));
        }
    }

    @Test
    void aCodeThatOutlivesItsAnswerLeadsToTheWalletsPage() throws Exception {
        Visit visit = visit();
        BrowserRequest back = visit.present();

        TestNode.bean(Attempts.class).dropAnswer(codeIn(back));

        assertThat(visit.browser().open(back).redirect())
                .isEqualTo(visit.address().url());
        assertThat(visit.choices()).contains("again");
    }

    @Test
    void reloadingAndGoingBackDoNoHarm() throws Exception {
        Visit visit = visit();
        assertThat(visit.reload().html().expectFirst("[data-wallet]").attr("href"))
                .isEqualTo(visit.link());
        BrowserRequest again = visit.choose("again");
        Visit second = Visit.of(visit.browser(), again);
        assertThat(Visit.of(visit.browser(), again).link())
                .isEqualTo(second.link())
                .isNotEqualTo(visit.link());
        assertRefused(visit.fetch(), "login-unknown");

        BrowserRequest back = second.present();
        BrowserRequest answer = visit.browser().untilItLeaves(back);

        assertThat(visit.browser().untilItLeaves(back).field("SAMLResponse"))
                .isPresent()
                .isEqualTo(answer.field("SAMLResponse"));
        assertThat(visit.reload().html().select("[data-finished]")).hasSize(1);
    }

    @Test
    void aQrCodeIsRefusedUnlessTheSchemeAllowsIt() throws Exception {
        Visit visit = visit();

        assertThat(visit.choices()).containsExactly("cancel");
        visit.browser().assertRefused(visit.choose("qr"), "form-invalid");
    }

    @Test
    void aQrCodeHasABriefRequestOfItsOwn() throws Exception {
        TestNode.ok(TestNode.change(SCHEME, Map.of("qr", true)));
        Visit linked = visit();
        linked.present();
        assertThat(linked.reload().redirect())
                .as("the link still needs its code")
                .isNull();

        Visit visit = Visit.of(linked.browser(), linked.choose("qr"));
        BrowserRequest goOn = BrowserRequest.get(
                visit.page().html().expectFirst("[data-scanned]").attr("href"));
        assertThat(visit.page().html().text()).contains("Scan only a code that you asked for yourself");
        assertThat(visit.browser().open(goOn).html().select("[role=alert]").text())
                .contains("has not answered yet");
        HandmadeAnswer answer = visit.answer();
        assertThat(answer.request.get("exp").asLong()
                        - answer.request.get("iat").asLong())
                .isBetween(118L, 120L);

        assertThat(visit.post(answer).body()).isEqualTo("{}");
        TestNode.SERVER.newBrowser().assertRefused(goOn, "cookie-missing");
        succeeded(Federation.finish(visit.browser(), goOn));
    }

    @Test
    void aSchemeWithoutAnIdentifyingClaimServesOnlyRequestsThatNeedNone() throws Exception {
        JsonNode document = JsonMapper.shared().readTree(wallet.schemeDocument("https://nameless.example"));
        document.at("/issuers/0").asObject().remove("identifier");
        TestNode.reset();
        Federation.add("sp", "service", Federation.SERVICE.metadata(), "profile", "stork");
        addScheme("nameless-wallet", document.toString());

        assertThat(finish(visit(askingFor("surname*", "eIdentifier"))).xml())
                .contains("Mustermann")
                .doesNotContain("DE/DE/");
        var needy = askingFor("eIdentifier*");
        needy.assertRefused(needy.genuine(), "attribute-untranslatable");
        HandmadeClient client = new HandmadeClient("nameless-client").register(Map.of());
        assertThat(client.login(client.request()).get("error_description")).startsWith("attribute-untranslatable");

        var anywhere = Federation.serviceAsks("");
        anywhere.assertRefused(anywhere.genuine(), "attribute-untranslatable");
        addSpain();
        var abroad = Federation.serviceAsks("");
        BrowserPage countries = abroad.browser().open(abroad.browser().before("/step/country", abroad.genuine()));
        assertThat(countries.html().select("[name=country]").eachAttr("value")).containsExactly("ES");

        Federation.add("idp", "national", Federation.IDP.metadata(), "level", "high");
        addScheme(SCHEME, wallet.schemeDocument("https://citizens-wallet.example"));
        var choosing = askingFor("eIdentifier*");
        BrowserPage choice = choosing.browser().open(choosing.browser().before("/step/idp", choosing.genuine()));
        assertThat(choice.html().select("[name=idp]").eachAttr("value")).containsExactlyInAnyOrder("national", SCHEME);
        choosing.assertRefused(choice.next().with("idp", "nameless-wallet"), "attribute-untranslatable");
    }

    @Test
    void aRequestAboutACompanyIsNotSentToAWallet() throws Exception {
        HandmadeClient client = new HandmadeClient("company-client")
                .register(Map.of(), "allowedAttributes", List.of("LegalPersonIdentifier", "LegalName"));
        String claims =
                "{\"id_token\": {\"%s\": {\"essential\": true}}}".formatted(Claims.nameOf(Attribute.LEGAL_IDENTIFIER));

        assertThat(client.login(client.request("scope", "openid", "claims", claims))
                        .get("error_description"))
                .startsWith("attribute-untranslatable");
    }

    @Test
    void neitherTheDatabaseNorTheLogHasAValueOrASecret() throws Exception {
        Visit visit = visit();
        Attempt attempt = TestNode.bean(Attempts.class).findOpen(visit.key()).orElseThrow();
        String whileOpen = TestNode.stored();
        BrowserRequest back = Visit.wayBackIn(visit.post(telling(visit)));
        Visit refused = visit();
        BrowserRequest refusedBack =
                Visit.wayBackIn(refused.post(telling(refused).statusAt(HandmadeWallet.REVOKED)));
        String whileAnswered = TestNode.stored();
        assertThat(Federation.finish(visit.browser(), back).values("surname")).containsExactly("Zwiebelfisch");

        assertThat(whileOpen).contains(attempt.id());
        assertThat(attempt.scanCode()).isNull();
        assertThat(whileAnswered).contains(refused.reload().reference(), "one that its issuer has revoked");
        assertThat(whileOpen + whileAnswered + TestNode.stored() + TestNode.logged(""))
                .doesNotContain(
                        "Zwiebelfisch",
                        "1961-07-19",
                        "Z99887766",
                        visit.key().secret(),
                        refused.key().secret(),
                        codeIn(back),
                        codeIn(refusedBack),
                        attempt.request().state(),
                        attempt.request().decryptionKey().getD().toString());
        assertThat(TestNode.bean(Attempts.class).findAnswer(codeIn(back))).isEmpty();
    }

    private static HandmadeAnswer telling(Visit visit) {
        return visit.answer()
                .with(answer -> answer.claims.putAll(Map.of(
                        "family_name",
                        "Zwiebelfisch",
                        "birthdate",
                        "1961-07-19",
                        HandmadeWallet.IDENTIFYING_CLAIM,
                        "Z99887766")));
    }

    private static String codeIn(BrowserRequest back) {
        return back.url().getQuery().substring(WalletPaths.CODE.length() + 1);
    }

    private static void addSpain() {
        HandmadeStorkNode spain = Federation.SPAIN;
        Federation.add(
                "peer",
                "es",
                List.of(spain.idpMetadata(), spain.spMetadata()),
                "profile",
                "stork",
                "country",
                "ES",
                "level",
                "high");
    }
}
