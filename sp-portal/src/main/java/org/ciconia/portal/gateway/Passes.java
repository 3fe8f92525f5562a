package org.ciconia.portal.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.portal.service.Application;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.service.PortalService;
import org.ciconia.portal.service.SignInLink;
import org.ciconia.portal.session.Sessions;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.store.Tickets;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import tools.jackson.databind.json.JsonMapper;

/**
 * The portal's cookie does not reach a service's own host, so the citizen gets a pass there. A pass opens that service alone, and
 * only while the portal's session lasts. The three steps stand in their order.
 */
@Controller
record Passes(Catalogue catalogue, Sessions sessions, Tickets tickets, JsonMapper json, Pages pages) {
    static final String ENTRANCE = "/.ciconia/enter";

    private static final String APPLY = "/enter";
    private static final String COOKIE = "pass";
    private static final Duration CODE_LIFETIME = Duration.ofMinutes(1);

    /** A ticket that only its own code opens. The name is part of the stored format. */
    record SealedInvitation(String content) {}

    /** The same for the cookie. A kind of its own keeps a code from serving as a pass. */
    record SealedPass(String content) {}

    /** @param browser the hash of the cookie that the browser has at the service's host */
    record Invitation(String service, Sessions.Handle session, String browser, String page, String language) {}

    record Pass(String service, Sessions.Handle session) {}

    /** At the service's host. */
    String applyAtPortal(String link, Browser browser) {
        return browser.server().url() + APPLY + "?next=" + URLEncoder.encode(link, UTF_8) + "&for="
                + browser.recognise();
    }

    /** At the portal's host. */
    @GetMapping(APPLY)
    ResponseEntity<String> invite(Browser browser) {
        String link = browser.field("next");
        PortalService offer = catalogue.at(link).orElse(null);
        URI host = Optional.ofNullable(offer)
                .map(PortalService::application)
                .map(Application::ownOrigin)
                .orElse(null);
        if (offer == null || host == null || !browser.field("for").matches("\\p{XDigit}{64}")) {
            throw new Refusal(ErrorCode.PAGE_NOT_FOUND, "a service with a host name of its own", "another");
        }
        Sessions.Handle session = sessions.handleOf(browser).orElse(null);
        if (session == null || sessions.find(session).flatMap(offer::view).isEmpty()) {
            return Pages.redirect(SignInLink.to(link, browser));
        }
        Invitation invitation = new Invitation(
                offer.service().id(),
                session,
                browser.field("for"),
                link.substring(offer.path().length()),
                pages.language(browser).toLanguageTag());
        String code = Crypto.randomToken();
        tickets.put(code, new SealedInvitation(seal(code, invitation)), CODE_LIFETIME);
        return Pages.redirect(host + ENTRANCE + "?code=" + code);
    }

    /** At the service's host again. Returns the page that the citizen asked for. */
    String redeem(Call call, Browser browser) {
        String code = browser.field("code");
        Invitation invitation = tickets.take(code, SealedInvitation.class)
                .flatMap(ticket -> open(code, ticket.content(), Invitation.class))
                .filter(found -> found.service().equals(call.offer().service().id()))
                .orElseThrow(() -> new Refusal(ErrorCode.LOGIN_UNKNOWN, "a new code from the portal", "another"));
        // Otherwise someone could have another person's browser take up their own session.
        browser.requireIs(invitation.browser());
        String token = Crypto.randomToken();
        Pass pass = new Pass(invitation.service(), invitation.session());
        tickets.put(token, new SealedPass(seal(token, pass)), sessions.store().lifetime());
        browser.setCookie(COOKIE, token);
        browser.setCrossSiteCookie(Pages.LANGUAGE, invitation.language());
        return call.base() + invitation.page();
    }

    Optional<Sessions.Handle> sessionOf(Call call, Browser browser) {
        return browser.cookie(COOKIE)
                .flatMap(token -> tickets.find(token, SealedPass.class)
                        .flatMap(ticket -> open(token, ticket.content(), Pass.class)))
                .filter(pass -> pass.service().equals(call.offer().service().id()))
                .map(Pass::session);
    }

    private String seal(String token, Object value) {
        return Crypto.seal(token, json.writeValueAsBytes(value));
    }

    private <T> Optional<T> open(String token, String content, Class<T> type) {
        return Crypto.unseal(token, content).map(bytes -> json.readValue(bytes, type));
    }
}
