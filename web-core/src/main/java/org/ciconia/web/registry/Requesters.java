package org.ciconia.web.registry;

import java.util.Optional;
import org.ciconia.identity.party.Party;
import org.ciconia.web.WebCore;
import org.ciconia.web.look.LookSettings;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.WayBack;
import org.springframework.stereotype.Component;

/** For a server that others ask: the way back leads to whoever last sent this browser. */
@Component
@org.springframework.context.annotation.Profile(WebCore.MANAGED)
public record Requesters(Registry registry, LookSettings look) implements WayBack {
    /** Even a request that will be refused shows where its citizen belongs. */
    public void remember(Optional<String> claimedIssuer, Browser browser) {
        claimedIssuer.flatMap(registry.parties()::findByIssuer).ifPresent(party -> {
            browser.request().setAttribute(FROM, party.name());
            browser.setCrossSiteCookie(FROM, party.name());
        });
    }

    @Override
    public String from(Browser browser) {
        return Optional.ofNullable((String) browser.request().getAttribute(FROM))
                .or(() -> browser.hint(FROM))
                .or(() -> browser.cookie(FROM))
                .flatMap(registry.parties()::findRequester)
                .map(Party::name)
                .orElse("");
    }

    @Override
    public Optional<String> url(String from) {
        return registry.parties()
                .findRequester(from)
                .map(Party::startUrl)
                .or(() -> Optional.ofNullable(look.homeUrl()));
    }
}
