package org.ciconia.registry.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.api.PartyView;
import org.ciconia.registry.api.PartyViews;
import org.ciconia.registry.party.PartyDiagnostics;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registration;
import org.ciconia.registry.party.TestLinks;
import org.ciconia.web.admin.Actor;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.page.Pages;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;

/** The pages that show a party, its history, and the parties that were removed. */
@Controller
@AdminRoutes
record PartyPages(
        PartyStore store, PartyViews views, PartyDiagnostics diagnostics, TestLinks tests, ConsolePages pages) {

    @GetMapping("/parties/{name}")
    ResponseEntity<String> show(@PathVariable String name, @RequestAttribute Staff staff) {
        return party(name, staff, true);
    }

    @GetMapping("/parties/{name}/check")
    ResponseEntity<String> check(@PathVariable String name, @RequestAttribute Staff staff) {
        requireMayContact(staff);
        return party(name, staff, false);
    }

    @GetMapping("/parties/{name}/history")
    ResponseEntity<String> history(@PathVariable String name, @RequestAttribute Staff staff) {
        boolean removed = store.requireEver(name).removed();
        return pages.show(
                HttpStatus.OK,
                staff,
                "Changes to " + name,
                "history",
                Map.of("name", name, "removed", removed, "changes", views.history(name)));
    }

    @GetMapping("/removed")
    ResponseEntity<String> removed(@RequestAttribute Staff staff) {
        return pages.show(HttpStatus.OK, staff, "Removed parties", "removed", Map.of("parties", views.removed()));
    }

    @PostMapping("/parties/{name}/test")
    ResponseEntity<String> test(@PathVariable String name, @RequestAttribute Actor actor, HttpServletRequest request) {
        return Pages.redirect(tests.issue(name, null, actor, request).url());
    }

    /** A viewer may ask for any page but one for which the server contacts a party. */
    static void requireMayContact(Staff staff) {
        if (!staff.admin()) {
            throw new InvalidInput("admin-needed", "A viewer cannot make the server contact a party.");
        }
    }

    /** The page of a removed party is its history, from where it can be restored. */
    static ResponseEntity<String> to(Registration party) {
        return Pages.redirect("/parties/" + party.name() + (party.removed() ? "/history" : ""));
    }

    private ResponseEntity<String> party(String name, Staff staff, boolean offline) {
        Registration current = store.requireEver(name);
        if (current.removed()) {
            return to(current);
        }
        PartyView party = views.of(current, staff.admin());
        return pages.show(
                HttpStatus.OK,
                staff,
                party.displayName(),
                "party",
                Map.of(
                        "party",
                        party,
                        "definition",
                        current.definition().withSecretsHidden(),
                        "parts",
                        current.description().parts(),
                        "diagnosis",
                        diagnostics.of(current, offline),
                        "test",
                        tests.latestOf(current),
                        "testable",
                        current.party().responderId().isPresent()));
    }
}
