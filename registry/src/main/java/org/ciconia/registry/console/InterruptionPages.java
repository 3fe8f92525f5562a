package org.ciconia.registry.console;

import jakarta.servlet.http.HttpServletRequest;
import org.ciconia.web.admin.AdminPort;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.page.Pages;
import org.ciconia.web.store.Tickets;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestParam;

/** The pages that a form leads to when it could not be carried out: signing in, and the refusal. */
@Controller
@AdminRoutes
record InterruptionPages(AdminPort.Sessions sessions, Tickets tickets, ConsolePages pages) {

    @GetMapping(AdminPort.SIGN_IN)
    ResponseEntity<String> signIn(
            @RequestParam(defaultValue = "") String why,
            @RequestParam(defaultValue = "/") String next,
            HttpServletRequest request) {
        if (why.isEmpty() && sessions.of(request).isPresent()) {
            return Pages.redirect("/");
        }
        String problem = switch (why) {
            case "sign-in-failed" -> "That is not this server's admin token.";
            case "token-needed" -> "Your session had ended, so nothing was changed.";
            default -> "";
        };
        return pages.signIn(HttpStatus.OK, problem, next);
    }

    @GetMapping(ConsolePages.REFUSED)
    ResponseEntity<String> refused(@RequestParam String id, @RequestAttribute Staff staff) {
        return tickets.find(id, ConsolePages.RefusedForm.class)
                .map(refused -> pages.refusal(staff, "Nothing was changed", refused))
                .orElseGet(() -> Pages.redirect("/"));
    }
}
