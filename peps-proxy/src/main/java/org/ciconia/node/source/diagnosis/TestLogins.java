package org.ciconia.node.source.diagnosis;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.node.login.Routes;
import org.ciconia.node.login.Source;
import org.ciconia.node.login.StepPaths;
import org.ciconia.registry.console.ConsolePages;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.TestLinks;
import org.ciconia.web.admin.AdminError;
import org.ciconia.web.admin.AuditLog;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.store.Tickets;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import tools.jackson.databind.json.JsonMapper;

/** An administrator's login at an IdP or a peer, enabled or not. It has no requester, so it can end only on a report. */
@Controller
public record TestLogins(
        TestLinks links,
        Tickets tickets,
        PartyStore store,
        Routes routes,
        List<TestableSource> sources,
        Vocabulary vocabulary,
        Limits limits,
        Clock clock,
        Pages pages,
        ConsolePages console,
        AuditLog audit,
        JsonMapper json) {
    public static final String MARK = "_test";

    /** Names the test login on a source's own page. */
    public static final String PARAMETER = "test";

    private static final String REPORT = "report";
    private static final String KEY_COOKIE = "test-report";
    private static final Duration UNTIL_SHOWN = Duration.ofMinutes(1);

    record Pending(
            TestLinks.Order order,
            String browserHash,
            @Nullable Instant began) {}

    /** It lets the browser that made the test see its report again. */
    record FinishedTest(TestLinks.Order order, String browserHash, String displayName) {}

    /** The report with its values, on its way to the page. Only that browser has the key. */
    record SealedReport(String sealed) {}

    @GetMapping(TestLinks.PATH)
    ResponseEntity<String> begin(Browser browser) {
        try {
            TestLinks.Order order = links.redeem(browser.field("token")).orElseThrow(TestLogins::over);
            Party party = store.require(order.party()).party();
            String id = MARK + Crypto.randomToken();
            tickets.put(id, new Pending(order, browser.recognise(), clock.instant()), limits.loginLifetime());
            audit.record("test-login", party.name(), "begun, by " + order.issuedBy());
            Source.Asking asking = sourceOf(party).askInTest(party, requestTo(party, order), id, browser);
            asking.writes().run();
            return asking.page() == null ? pages.send(asking.message()) : pages.goTo(pathOf(asking.page(), id));
        } catch (InvalidInput | Refusal e) {
            return refused(e);
        }
    }

    public ResponseEntity<String> finish(String id, Browser browser) {
        try {
            if (tickets.find(id, FinishedTest.class).isPresent()) {
                return toReport(id);
            }
            browser.requireIs(tickets.find(id, Pending.class)
                    .orElseThrow(TestLogins::over)
                    .browserHash());
            Pending pending = tickets.take(id, Pending.class).orElseThrow(TestLogins::over);
            TestLinks.Order order = pending.order();
            Party party = store.require(order.party()).party();
            TestReport report = sourceOf(party)
                    .diagnose(
                            party,
                            requestTo(party, order),
                            id,
                            Objects.requireNonNullElse(pending.began(), Instant.EPOCH),
                            browser);
            audit.record(
                    "test-login",
                    party.name(),
                    (report.passed() ? "passed" : "failed: " + report.problem()) + ", by " + order.issuedBy());
            links.keep(order, report);
            String key = Crypto.randomToken();
            browser.setCookie(KEY_COOKIE, key);
            tickets.put(id, new SealedReport(Crypto.seal(key, json.writeValueAsBytes(report))), UNTIL_SHOWN);
            tickets.put(
                    id, new FinishedTest(order, pending.browserHash(), party.displayName()), TestLinks.REPORT_LIFETIME);
            return toReport(id);
        } catch (InvalidInput | Refusal e) {
            return refused(e);
        }
    }

    /** The values are shown once. A reload gives the rest of the report. */
    @GetMapping(path = TestLinks.PATH, params = REPORT)
    ResponseEntity<String> report(Browser browser) {
        try {
            String id = browser.field(REPORT);
            FinishedTest test = tickets.find(id, FinishedTest.class).orElseThrow(TestLogins::over);
            browser.requireIs(test.browserHash());
            Optional<TestReport> withValues = tickets.take(id, SealedReport.class)
                    .flatMap(kept -> browser.cookie(KEY_COOKIE).flatMap(key -> Crypto.unseal(key, kept.sealed())))
                    .map(bytes -> json.readValue(bytes, TestReport.class));
            TestReport report =
                    withValues.or(() -> links.report(test.order().id())).orElseThrow(TestLogins::over);
            return console.show(
                    HttpStatus.OK,
                    null,
                    "Test login at " + test.displayName(),
                    "tested",
                    Map.of(
                            "report",
                            report,
                            "values",
                            withValues.isPresent(),
                            "back",
                            Objects.toString(test.order().partyUrl(), "")));
        } catch (InvalidInput | Refusal e) {
            return refused(e);
        }
    }

    /** @throws Refusal if the test is under way in another browser */
    public void requireOwn(String id, Browser browser) {
        tickets.find(id, Pending.class).ifPresent(pending -> browser.requireIs(pending.browserHash()));
    }

    /** The address of a source's own page in a test login. */
    public static String pathOf(String page, String id) {
        return StepPaths.ROOT + page + "?" + PARAMETER + "=" + id;
    }

    private TestableSource sourceOf(Party party) {
        return sources.stream()
                .filter(source -> source.serves(party))
                .findFirst()
                .orElseThrow();
    }

    private ResponseEntity<String> toReport(String id) {
        return pages.goTo(TestLinks.PATH + "?" + REPORT + "=" + id);
    }

    /** Every service needs a name. The rest is asked for only to see what comes. */
    private LoginRequest requestTo(Party party, TestLinks.Order order) {
        List<Attribute> optional = vocabulary
                .requestable()
                .filter(attribute -> !attribute.isLegal() && attribute.source().isEmpty())
                .toList();
        return new LoginRequest(
                new Service("test", "Test login", routes.home()),
                new Requirements(
                        order.level(),
                        List.of(Attribute.IDENTIFIER, Attribute.GIVEN_NAME, Attribute.SURNAME),
                        optional),
                party.country());
    }

    private static InvalidInput over() {
        return new InvalidInput(
                "test-over",
                "This test login has been used, or has expired. Start another from the console or with the command.");
    }

    private ResponseEntity<String> refused(RuntimeException thrown) {
        AdminError error = AdminError.of(thrown);
        return console.show(error.status(), null, "The test login stopped", "refused", Map.of("error", error));
    }
}
