package org.ciconia.registry.party;

import java.util.Optional;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.look.LookSettings;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.page.WayBack;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Leads a citizen whose login is lost back to the party that last sent their browser here. */
@Controller
public record Requesters(Registry registry, LookSettings look, Pages pages) implements WayBack {
    /** This server has no front page. A citizen who is sent here to start again is passed on, hop by hop, to their service. */
    @GetMapping(Party.START_AGAIN)
    ResponseEntity<String> startAgain(Browser browser) {
        return pages.backTo(url(from(browser))
                .orElseThrow(() ->
                        new Refusal(ErrorCode.MESSAGE_MISSING, "a browser that some service has sent", "another")));
    }

    /** The issuer need not be verified: even a request that will be refused shows where its citizen came from. */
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
