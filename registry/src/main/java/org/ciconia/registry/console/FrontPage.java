package org.ciconia.registry.console;

import java.util.Map;
import org.ciconia.registry.api.PartyViews;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestAttribute;

/** The console's first page. */
@Controller
@AdminRoutes
record FrontPage(PartyViews views, ConsolePages pages) {

    @GetMapping("/")
    ResponseEntity<String> show(@RequestAttribute Staff staff) {
        return pages.show(HttpStatus.OK, staff, "Parties", "parties", Map.of("parties", views.all()));
    }
}
