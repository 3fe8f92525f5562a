package org.ciconia.portal.service;

import org.ciconia.identity.party.Party;
import org.ciconia.portal.session.Session;
import org.ciconia.web.page.Pages;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
record ServiceController(Catalogue catalogue, Pages pages) {
    @GetMapping("/")
    ResponseEntity<String> home(@AuthenticationPrincipal @Nullable Session session, CsrfToken csrf) {
        return pages.show(new HomePage(catalogue.services(), session == null ? null : csrf.getToken()));
    }

    @GetMapping(Party.START_AGAIN)
    ResponseEntity<String> startAgain() {
        return pages.goTo("/");
    }

    @GetMapping("/services/{id}/**")
    ResponseEntity<String> service(@PathVariable String id, @AuthenticationPrincipal Session session, CsrfToken csrf) {
        PortalService offer = catalogue.require(id);
        return pages.show(
                new ServicePage(offer, offer.view(session).orElseThrow(), session.ipVersion(), csrf.getToken()));
    }
}
