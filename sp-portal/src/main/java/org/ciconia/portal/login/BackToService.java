package org.ciconia.portal.login;

import java.util.Optional;
import java.util.Set;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.service.StandingPage;
import org.ciconia.portal.session.Sessions;
import org.ciconia.web.health.DatabaseWatch;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.WayBack;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.stereotype.Component;

/** The way back leads to the page that the citizen asked for, or to the front page. */
@Component
record BackToService(Catalogue catalogue, Sessions sessions, DatabaseWatch database, ServerSettings server)
        implements WayBack {

    private static final Set<ErrorCode> TROUBLE =
            Set.of(ErrorCode.BUSY, ErrorCode.UNAVAILABLE, ErrorCode.INTERNAL_ERROR);

    @Override
    public String from(Browser browser) {
        return Optional.ofNullable((String) browser.request().getAttribute(FROM))
                .or(() -> browser.hint(FROM))
                .or(() -> browser.hint("next"))
                .filter(link -> catalogue.at(link).isPresent())
                .orElse("");
    }

    @Override
    public Optional<String> url(String from) {
        return Optional.of(server.url() + (catalogue.at(from).isPresent() ? from : "/"));
    }

    @Override
    public Optional<Level> levelNeeded(String from) {
        return catalogue.at(from).map(offer -> offer.requirements().level());
    }

    /** A server that is in trouble looks nothing up, and so says nothing. */
    @Override
    public Optional<Page> standing(ErrorCode error, Browser browser) {
        // The gateway answers before Spring Security has made a token for the sign-out button.
        if (browser.request().getAttribute(FROM) != null) {
            return Optional.of(new StandingPage(null, ""));
        }
        if (TROUBLE.contains(error)
                || !database.isUp()
                || !(browser.request().getAttribute(CsrfToken.class.getName()) instanceof CsrfToken csrf)) {
            return Optional.empty();
        }
        return Optional.of(sessions.of(browser)
                .map(session -> new StandingPage(session.level(), csrf.getToken()))
                .orElseGet(() -> new StandingPage(null, "")));
    }
}
