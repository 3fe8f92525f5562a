package org.ciconia.node.source.wallet;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.keys.AccessCertificates;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeClient;
import org.ciconia.node.support.TestNode;
import org.ciconia.registry.cases.Blame;
import org.ciconia.registry.cases.Case;
import org.ciconia.registry.cases.Cases;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.Registry;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.HandmadeAnswer;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.wallet.request.RequestObjects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A failed attempt is told to the citizen and put on record, and their login goes on. */
class WalletFailureTest extends AtWallet {

    @BeforeEach
    void registerScheme() {
        register();
    }

    @Test
    void aCitizenWhoDeclinesCanChooseAnotherIdp() throws Exception {
        Federation.add("idp", "national", Federation.IDP.metadata(), "level", "high");
        var asking = Federation.serviceAsks("DE");
        TestBrowser browser = asking.browser();
        Visit visit =
                Visit.of(browser, browser.before("/login/idp", asking.genuine()).with("idp", SCHEME));

        HttpResponse<String> receipt = visit.post(Map.of("error", "access_denied"));

        assertThat(receipt.statusCode()).isEqualTo(200);
        assertThat(browser.open(Visit.wayBackIn(receipt)).redirect())
                .isEqualTo(visit.address().url());
        assertTold(visit, "login-cancelled", "did not share your details", Blame.CITIZEN, "");
        assertThat(visit.choices()).containsExactly("again", "other", "cancel");
        succeeded(Federation.finish(
                browser, browser.before("/login/idp", visit.choose("other")).with("idp", "national")));
    }

    @Test
    void aCitizenWithoutAWalletCanChooseAnotherCountryOrGoBackToTheService() throws Exception {
        var asking = Federation.serviceAsks("");
        TestBrowser browser = asking.browser();
        Visit visit = Visit.of(
                browser, browser.before("/login/country", asking.genuine()).with("country", "DE"));

        assertThat(browser.open(visit.choose("other")).redirect().getPath()).isEqualTo("/step/country");
        browser.assertRefused(visit.choose("cancel"), "login-cancelled");
        assertRefused(visit.fetch(), "login-unknown");
    }

    @Test
    void aRevokedCredentialIsOnRecordAndTheCitizenCanTryAgain() throws Exception {
        Instant start = Instant.now();
        double before = refusals("pid-revoked");
        Visit visit = visit();
        HandmadeAnswer valid = visit.answer();

        assertRefused(visit.post(visit.answer().statusAt(HandmadeWallet.REVOKED)), "pid-revoked");

        assertTold(visit, "pid-revoked", "no longer valid", Blame.CITIZEN, "");
        assertThat(TestNode.trailSince(start))
                .containsSubsequence("response-in " + SCHEME + " received", "refused " + SCHEME + " pid-revoked");
        assertThat(refusals("pid-revoked")).isEqualTo(before + 1);
        assertRefused(visit.post(valid), "message-replayed");
        assertThat(visit.choices()).containsExactly("again", "cancel");
        finish(Visit.of(visit.browser(), visit.choose("again")));
    }

    @Test
    void onlyAGenuineCredentialCountsAgainstTheScheme() throws Exception {
        Visit forged = visit();
        forged.post(forged.answer().with(answer -> answer.issuerKey = answer.bindingKey));
        Visit unlisted = visit();
        unlisted.post(unlisted.answer().statusAt(1000));

        assertTold(forged, "message-not-trusted", "could not accept", Blame.CLAIMED, SCHEME);
        assertTold(unlisted, "pid-status-unknown", "cannot check", Blame.PARTY, SCHEME);
        assertThat(TestNode.bean(Outcomes.class).of(SCHEME))
                .containsKey("pid-status-unknown")
                .doesNotContainKey("signature-invalid");
    }

    @Test
    void aLateWalletIsRefusedAndTheCitizenIsToldOnce() throws Exception {
        Visit visit = visit();
        HandmadeAnswer answer = visit.answer();
        Attempts attempts = TestNode.bean(Attempts.class);
        Attempt open = attempts.findOpen(visit.key()).orElseThrow();
        attempts.open(
                visit.key(),
                new Attempt(
                        open.id(),
                        open.scheme(),
                        open.device(),
                        Instant.now().minusSeconds(1),
                        open.asked(),
                        open.request(),
                        open.signed(),
                        open.link(),
                        open.scanCode(),
                        null));

        assertRefused(visit.fetch(), "message-expired");
        assertRefused(visit.post(answer), "message-expired");

        assertTold(visit, "message-expired", "did not answer in time", Blame.CITIZEN, "");
        assertThat(visit.reload().reference()).isEqualTo(visit.reload().reference());
        finish(Visit.of(visit.browser(), visit.choose("again")));
    }

    @Test
    void aCitizenWhoComesBackAfterTheRequestWasSweptIsToldToo() throws Exception {
        Visit visit = visit();

        TestNode.bean(Attempts.class).drop(visit.key().id());

        assertTold(visit, "message-expired", "did not answer in time", Blame.CITIZEN, "");
    }

    @Test
    void aSchemeIsNotOfferedWithoutACurrentAccessCertificate() {
        KeyRing keys = TestNode.bean(Keys.class).current();
        Clock later = Clock.fixed(AccessCertificates.endOf(keys.access()), ZoneOffset.UTC);

        assertThat(obstacleWith(keys, Clock.systemUTC())).isEmpty();
        assertThat(obstacleWith(keys.withAccess(null), Clock.systemUTC())).hasValue(ErrorCode.IDP_UNAVAILABLE);
        assertThat(obstacleWith(keys, later)).hasValue(ErrorCode.IDP_UNAVAILABLE);
    }

    @Test
    void junkLeavesTheRequestOpen() throws Exception {
        Visit visit = visit();

        assertRefused(
                HandmadeClient.post(
                        WalletPaths.RESPONSE + visit.key().id() + "0".repeat(32), Map.of("error", "access_denied")),
                "login-unknown");
        assertRefused(HandmadeClient.post(WalletPaths.RESPONSE + "short", Map.of()), "login-unknown");
        assertRefused(visit.post(Map.of()), "wallet-answer-invalid");
        assertRefused(visit.post(Map.of("error", "access_denied", "state", "guess")), "state-wrong");
        assertRefused(visit.post(Map.of("response", visit().answer().response())), "message-not-trusted");
        assertRefused(visit.post(Map.of("response", "a".repeat(300_000))), "message-too-large");
        assertRefused(visit.post(Map.of("response", "a".repeat(1_500_000))), "message-too-large");

        finish(visit);
    }

    @Test
    void aSchemeThatIsDisabledMeanwhileSignsNobodyIn() throws Exception {
        Visit unanswered = visit();
        HandmadeAnswer answer = unanswered.answer();
        Visit answered = visit();
        BrowserRequest back = answered.present();
        Visit retrying = visit();
        BrowserRequest again = retrying.choose("again");

        TestNode.ok(TestNode.change(SCHEME, Map.of("enabled", false)));

        assertRefused(unanswered.post(answer), "idp-unavailable");
        assertServiceIsTold(answered, back, "idp-unavailable");
        assertServiceIsTold(unanswered, unanswered.address(), "idp-unavailable");
        assertServiceIsTold(retrying, again, "idp-unavailable");
    }

    @Test
    void aTestLoginNamesTheFailedCheckOfASchemeThatIsNotEnabled() throws Exception {
        TestNode.ok(TestNode.change(SCHEME, Map.of("enabled", false)));
        JsonNode link = testLink();
        Visit visit = visitOf(link);

        BrowserRequest back = Visit.wayBackIn(visit.post(visit.answer().statusAt(HandmadeWallet.SUSPENDED)));

        assertThat(visit.browser()
                        .open(visit.browser().open(back).next())
                        .html()
                        .text())
                .contains("pid-suspended", "Mustermann");
        JsonNode report = TestNode.get("/api/tests/" + link.get("id").asString());
        assertThat(report.get("problem").asString()).isEqualTo("pid-suspended");
        assertThat(report.toString()).doesNotContain("Mustermann");
    }

    @Test
    void aTestLoginCanUseAnotherDevice() throws Exception {
        TestNode.ok(TestNode.change(SCHEME, Map.of("qr", true)));
        JsonNode link = testLink();
        Visit linked = visitOf(link);
        Visit visit = Visit.of(
                linked.browser(),
                BrowserRequest.get(
                        linked.page().html().expectFirst("main a[href$=qr]").attr("href")));

        visit.post(visit.answer());
        visit.browser().before("/test?report=", visit.address());

        assertThat(TestNode.get("/api/tests/" + link.get("id").asString())
                        .get("passed")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void anotherBrowserUsesUpTheCodeOfATestLogin() throws Exception {
        Visit visit = visitOf(testLink());
        BrowserRequest back = visit.present();

        TestNode.SERVER.newBrowser().assertRefused(back, "browser-wrong");

        assertThat(visit.browser().open(back).redirect())
                .isEqualTo(visit.address().url());
        assertThat(visit.reload().problem()).isEqualTo("browser-wrong");
    }

    @Test
    void whatAnyHolderCanCauseDoesNotCountAgainstTheScheme() throws Exception {
        Visit nameless = visit();
        nameless.post(nameless.answer().with(answer -> answer.claims.remove(HandmadeWallet.IDENTIFYING_CLAIM)));
        Visit early = visit();
        early.post(early.answer()
                .with(answer -> answer.binding.put("iat", Instant.now().getEpochSecond() + 3600)));
        Visit uncovered = visit();
        uncovered.post(uncovered.answer().with(answer -> answer.binding.put("sd_hash", "another")));

        assertTold(nameless, "attribute-missing", "did not share a detail", Blame.CITIZEN, "");
        assertTold(early, "message-from-future", "could not accept", Blame.CITIZEN, "");
        assertTold(uncovered, "sd-hash-wrong", "could not accept", Blame.CLAIMED, SCHEME);
    }

    private static JsonNode testLink() {
        return Federation.ADMIN
                .call("POST", "/api/parties/" + SCHEME + "/test", null)
                .ok();
    }

    private static Visit visitOf(JsonNode link) throws Exception {
        return Visit.of(
                TestNode.SERVER.newBrowser(), BrowserRequest.get(link.get("url").asString()));
    }

    private static void assertTold(Visit visit, String code, String title, Blame blame, String party) {
        BrowserPage page = visit.reload();
        assertThat(page.problem()).isEqualTo(code);
        assertThat(page.html().select("h1").text()).contains(title);
        assertThat(TestNode.bean(Cases.class).find(page.reference()).orElseThrow())
                .extracting(Case::blame, Case::party, Case::requester, Case::responder)
                .containsExactly(blame, party, "service", SCHEME);
    }

    private static Optional<ErrorCode> obstacleWith(Keys keys, Clock clock) {
        Registry registry = TestNode.bean(Registry.class);
        return new WalletSource(
                        new RequestObjects(clock), TestNode.bean(Attempts.class), registry, keys, Limits.DEFAULT, clock)
                .obstacle(
                        registry.parties().named(SCHEME),
                        new Requirements(Level.LOW, List.of(Attribute.SURNAME), List.of()))
                .map(Refusal::error);
    }

    private static double refusals(String code) {
        return TestNode.bean(MeterRegistry.class)
                .counter("ciconia.refusals", "code", code)
                .count();
    }
}
