package org.ciconia.registry.console;

import java.util.Map;
import java.util.Optional;
import org.ciconia.registry.api.PartyViews;
import org.ciconia.registry.cases.Cases;
import org.ciconia.registry.overview.Overview;
import org.ciconia.registry.protocol.Protocols;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestAttribute;

/** The console's first page: what needs attention, how logins have ended, and the parties. */
@Controller
@AdminRoutes
record FrontPage(PartyViews views, Protocols protocols, Overview overview, Optional<Cases> cases, ConsolePages pages) {

    @GetMapping("/")
    ResponseEntity<String> show(@RequestAttribute Staff staff) {
        return pages.show(
                HttpStatus.OK,
                staff,
                "Overview",
                "overview",
                Map.of(
                        "parties",
                        views.all(false),
                        "overview",
                        overview.take(),
                        "protocols",
                        protocols,
                        "hasCases",
                        cases.isPresent()));
    }
}
