package org.ciconia.node.testlogin;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.ciconia.node.login.Routes;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.exchange.Diagnosis;
import org.ciconia.saml.exchange.RequestWriter;
import org.ciconia.saml.exchange.ResponseChecks;
import org.ciconia.saml.exchange.TestReport;
import org.ciconia.saml.exchange.Translation;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Demands;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.admin.AuditLog;
import org.ciconia.web.admin.ConsolePages;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Cookies;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.page.Pages;
import org.ciconia.web.registry.PartyStore;
import org.ciconia.web.registry.Rejection;
import org.ciconia.web.registry.TestLinks;
import org.ciconia.web.store.Tickets;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** An administrator's login at an IdP or a peer, enabled or not. It has no requester, so it can end only on a report. */
@Controller
public record TestLogins(
        TestLinks links,
        Tickets tickets,
        PartyStore store,
        Routes routes,
        RequestWriter requests,
        ResponseChecks checks,
        Inputs inputs,
        Cookies cookies,
        Pages pages,
        ConsolePages console,
        AuditLog audit) {
    private static final String MARK = "_test";

    record Pending(
            TestLinks.Order order,
            String browserHash,
            @Nullable Instant began) {}

    /** By RelayState, which can be read even where the answer cannot. */
    public static boolean isAnswer(HttpServletRequest request) {
        return Inputs.field(request, "RelayState").startsWith(MARK);
    }

    @GetMapping(TestLinks.PATH)
    ResponseEntity<String> begin(HttpServletRequest request, HttpServletResponse response) {
        try {
            TestLinks.Order order = links.redeem(Inputs.field(request, "token")).orElseThrow(TestLogins::over);
            Party party = store.require(order.party()).party();
            String id = MARK + Crypto.randomToken();
            tickets.put(
                    id,
                    new Pending(
                            order,
                            cookies.browser(request, response).recognise(),
                            checks.freshness().clock().instant()),
                    checks.freshness().limits().loginLifetime());
            audit.record("test-login", party.name(), "begun, by " + order.issuedBy());
            Service service = new Service("test", "Test login", routes.home());
            return pages.send(
                    requests.ask(party, new LoginRequest(service, needOf(order, party), party.country()), id, id)
                            .message());
        } catch (Rejection | Refusal e) {
            return refused(e);
        }
    }

    public ResponseEntity<String> finish(HttpServletRequest request, Browser browser) {
        try {
            String id = Inputs.field(request, "RelayState");
            browser.requireIs(tickets.find(id, Pending.class)
                    .orElseThrow(TestLogins::over)
                    .browserHash());
            Pending pending = tickets.take(id, Pending.class).orElseThrow(TestLogins::over);
            TestLinks.Order order = pending.order();
            Party party = store.require(order.party()).party();
            Demands demands = new Demands(party.profile().forcesLogin() ? pending.began() : null, null, List.of());
            TestReport report = new Diagnosis(checks, party, needOf(order, party), demands, id)
                    .of(() -> inputs.message(request), routes.home());
            audit.record(
                    "test-login",
                    party.name(),
                    (report.passed() ? "passed" : "failed: " + report.problem()) + ", by " + order.issuedBy());
            links.keep(order, report);
            return console.show(
                    HttpStatus.OK, null, "Test login at " + party.displayName(), "tested", Map.of("report", report));
        } catch (Rejection | Refusal e) {
            return refused(e);
        }
    }

    /** A name is what every service needs. The rest is asked for to see what comes. */
    private static Need needOf(TestLinks.Order order, Party party) {
        return Translation.toward(
                party,
                new Need(
                        order.level(),
                        List.of(Attribute.IDENTIFIER, Attribute.GIVEN_NAME, Attribute.SURNAME),
                        party.profile()
                                .vocabulary()
                                .requestable()
                                .filter(attribute -> !attribute.isLegal()
                                        && attribute.source().isEmpty())
                                .toList()));
    }

    private static Rejection over() {
        return new Rejection(
                HttpStatus.GONE,
                "test-over",
                "This test login has been used, or has expired. Start another from the console or with the command.");
    }

    private ResponseEntity<String> refused(RuntimeException thrown) {
        Rejection rejection = Rejection.of(thrown);
        return console.show(
                rejection.status(), null, "The test login stopped", "refused", Map.of("rejection", rejection));
    }
}
