package org.ciconia.portal.login;

import java.util.Optional;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.WayBack;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.stereotype.Component;

/** The way back leads to the page that the citizen asked for, or to the front page. */
@Component
record BackToService(Catalogue catalogue, ServerSettings server) implements WayBack {
    @Override
    public String from(Browser browser) {
        return browser.hint(FROM)
                .or(() -> browser.hint("next"))
                .filter(link -> catalogue.at(link).isPresent())
                .orElse("");
    }

    @Override
    public Optional<String> url(String from) {
        return Optional.of(server.url() + (catalogue.at(from).isPresent() ? from : "/"));
    }
}
