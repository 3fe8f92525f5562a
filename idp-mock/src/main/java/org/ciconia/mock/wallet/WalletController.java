package org.ciconia.mock.wallet;

import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.wallet.NodeCalls.Receipt;
import org.ciconia.mock.wallet.WalletPage.Mistake;
import org.ciconia.registry.party.Registry;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.store.Tickets;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** The test wallet's journey: fetch and check the request, ask the citizen, answer, and send the browser back. */
@Controller
@ConditionalOnProperty(TestWallet.SETTING)
record WalletController(
        TestWallet wallet,
        NodeCalls calls,
        Registry registry,
        Tickets tickets,
        Pages pages,
        Limits limits,
        Clock clock) {
    private static final int MOST_LISTED = 50;

    /**
     * A request is kept, because a node serves it only a few times and the page may be shown more often.
     *
     * @param receipt absent until it is answered
     */
    record WalletVisit(
            PresentationRequest request, @Nullable Receipt receipt) {}

    @GetMapping(TestWallet.PATH + "/scheme.json")
    ResponseEntity<Map<String, Object>> scheme() {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .body(wallet.issuer().scheme());
    }

    @GetMapping(TestWallet.PATH + PidIssuer.STATUS)
    ResponseEntity<String> statusList() {
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, "application/" + StatusList.TYPE)
                .body(wallet.issuer().statusList());
    }

    @GetMapping(TestWallet.PATH + PidIssuer.AUTHORIZE)
    ResponseEntity<String> authorize(Browser browser) {
        String requestUri = browser.field("request_uri");
        KnownNode node = KnownNode.serving(requestUri, registry.parties());
        PresentationRequest request =
                calls.fetch(node, requestUri).verify(node, browser.field("client_id"), clock.instant());
        return pages.goTo(
                WalletPage.pathOf(tickets.issue(new WalletVisit(request, null), limits.loginLifetime()), null));
    }

    @GetMapping(WalletPage.PATH)
    ResponseEntity<String> show(Browser browser) {
        String handle = browser.field("request");
        WalletVisit visit = visitOf(handle);
        Receipt receipt = visit.receipt();
        if (receipt != null) {
            return pages.show(new ReceiptPage(handle, receipt.error(), receipt.description()));
        }
        String mistake = browser.field(WalletPage.MISTAKE);
        return pages.show(new WalletPage(
                handle,
                visit.request(),
                registry.parties().named(visit.request().party()).displayName(),
                wallet.issuer().country(),
                wallet.holders().stream().limit(MOST_LISTED).toList(),
                wallet.fault(),
                Stream.of(Mistake.values())
                        .filter(known -> known.name().equals(mistake))
                        .findFirst()
                        .orElse(null)));
    }

    @PostMapping(WalletPage.PATH)
    ResponseEntity<String> answer(Browser browser) {
        String handle = browser.field("request");
        WalletVisit visit = visitOf(handle);
        if (visit.receipt() != null) {
            return onward(handle, visit.receipt());
        }
        Presenter presenter = new Presenter(wallet.issuer(), clock);
        PresentationRequest request = visit.request();
        if (browser.field("action").equals("decline")) {
            return send(handle, request, presenter.decline(request));
        }
        Optional<Citizen> holder = wallet.holder(browser.field("username"));
        return holder.flatMap(
                        citizen -> presenter.present(request, citizen, browser.fields("optional"), faultIn(browser)))
                .map(form -> send(handle, request, form))
                .orElseGet(() ->
                        pages.goTo(WalletPage.pathOf(handle, holder.isEmpty() ? Mistake.NOBODY : Mistake.TOO_LITTLE)));
    }

    private ResponseEntity<String> send(String handle, PresentationRequest request, Map<String, String> form) {
        Receipt receipt = calls.send(request, form);
        tickets.put(handle, new WalletVisit(request, receipt), limits.loginLifetime());
        return onward(handle, receipt);
    }

    private ResponseEntity<String> onward(String handle, Receipt receipt) {
        String redirect = receipt.redirect();
        return redirect == null ? pages.goTo(WalletPage.pathOf(handle, null)) : Pages.redirect(redirect);
    }

    private WalletVisit visitOf(String handle) {
        return tickets.find(handle, WalletVisit.class)
                .orElseThrow(() -> new Refusal(ErrorCode.LOGIN_UNKNOWN, "a request that the wallet still holds", null));
    }

    private static WalletFault faultIn(Browser browser) {
        String key = browser.field("fault");
        return Stream.of(WalletFault.values())
                .filter(fault -> fault.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new Refusal(ErrorCode.FORM_INVALID, "one of the faults on the page", key));
    }
}
