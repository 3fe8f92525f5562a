package org.ciconia.web.registry;

import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.WebCore;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Such a server has no front page. Whoever is sent here to start again is passed on, hop by hop, to their service. */
@Controller
@org.springframework.context.annotation.Profile(WebCore.MANAGED)
record FrontDoor(Requesters requesters) {
    @GetMapping(Party.START_AGAIN)
    ResponseEntity<String> startAgain(Browser browser) {
        return Pages.redirect(requesters
                .url(requesters.from(browser))
                .orElseThrow(() ->
                        new Refusal(ErrorCode.MESSAGE_MISSING, "a browser that some service has sent", "another")));
    }
}
