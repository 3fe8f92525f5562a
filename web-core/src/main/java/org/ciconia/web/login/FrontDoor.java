package org.ciconia.web.login;

import jakarta.servlet.http.HttpServletRequest;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.WebCore;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Such a server has no front page. Whoever is sent here to start again is passed on, hop by hop, to their service. */
@Controller
@org.springframework.context.annotation.Profile(WebCore.MANAGED)
record FrontDoor(Requesters requesters) {
    @GetMapping(Party.START_AGAIN)
    ResponseEntity<String> startAgain(HttpServletRequest request) {
        return Pages.redirect(requesters
                .url(requesters.from(request))
                .orElseThrow(
                        () -> new Refusal(Problem.MESSAGE_MISSING, "a browser that some service has sent", "another")));
    }
}
