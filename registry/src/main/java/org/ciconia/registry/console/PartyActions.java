package org.ciconia.registry.console;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.api.PartyViews;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registrar;
import org.ciconia.registry.party.Registration;
import org.ciconia.registry.party.Rollbacks;
import org.ciconia.web.admin.Actor;
import org.ciconia.web.admin.AdminError;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.page.Pages;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestParam;

/**
 * Enabling, disabling, fetching, removing and going back. Each has a page that says what it would do, and a POST to the same URL that
 * does it. The URL holds the version that was seen, so the page can also say what has changed since.
 */
@Controller
@AdminRoutes
record PartyActions(Registrar registrar, Rollbacks rollbacks, PartyStore store, PartyViews views, ConsolePages pages) {
    private static final String ACTION = "/parties/{name}/{action:enable|disable|refresh|remove}";
    private static final String ROLLBACK = "/parties/{name}/rollback";

    @GetMapping(ACTION)
    ResponseEntity<String> ask(
            @PathVariable String name,
            @PathVariable String action,
            @RequestParam @Nullable Integer version,
            @RequestAttribute Staff staff) {
        Registration party = store.requireEver(name);
        Map<String, Object> values = about(party, version);
        values.put("action", action);
        values.put("enabled", party.enabled());
        String title = switch (action) {
            case "enable" -> "Enable ";
            case "disable" -> "Disable ";
            case "remove" -> "Remove ";
            default -> "Fetch the metadata of ";
        };
        return pages.show(HttpStatus.OK, staff, title + name + "?", "confirm", values);
    }

    @PostMapping(ACTION)
    ResponseEntity<String> act(
            @PathVariable String name,
            @PathVariable String action,
            @RequestParam int version,
            @RequestAttribute Actor actor) {
        Registration current = store.requireEver(name);
        if (current.version() == version + 1 && isDone(action, current)) {
            // As after a double click.
            return PartyPages.to(current);
        }
        if (current.version() != version) {
            return Pages.redirect("/parties/" + name + "/" + action + "?version=" + version);
        }
        return PartyPages.to(registrar.perform(action, name, version, actor));
    }

    @GetMapping(ROLLBACK)
    ResponseEntity<String> askToRollBack(
            @PathVariable String name,
            @RequestParam @Nullable Integer from,
            @RequestParam int to,
            @RequestParam(defaultValue = "false") boolean oldMetadata,
            @RequestAttribute Staff staff) {
        PartyPages.requireMayContact(staff);
        Registration party = store.requireEver(name);
        Registration old = store.revision(name, to).registration();
        if (old.removed()) {
            return Pages.redirect("/parties/" + name + "/remove");
        }
        Map<String, Object> values = about(party, from);
        values.put("to", to);
        values.put("oldMetadata", oldMetadata);
        values.put("choice", !old.urls().isEmpty() && !old.hasMetadataOf(party));
        try {
            values.put("plan", rollbacks.plan(party, to, oldMetadata));
        } catch (InvalidInput e) {
            values.put("error", AdminError.of(e));
        }
        String title = party.removed() ? "Restore " + name + "?" : "Take " + name + " back to version " + to + "?";
        return pages.show(HttpStatus.OK, staff, title, "rollback", values);
    }

    @PostMapping(ROLLBACK)
    ResponseEntity<String> rollBack(
            @PathVariable String name,
            @RequestParam int from,
            @RequestParam int to,
            @RequestParam(defaultValue = "false") boolean oldMetadata,
            @RequestAttribute Actor actor) {
        if (store.requireEver(name).version() != from) {
            return Pages.redirect(
                    "/parties/" + name + "/rollback?from=" + from + "&to=" + to + "&oldMetadata=" + oldMetadata);
        }
        return PartyPages.to(registrar.rollBack(name, from, to, oldMetadata, actor));
    }

    private static boolean isDone(String action, Registration party) {
        return party.removed() ? action.equals("remove") : action.equals(party.enabled() ? "enable" : "disable");
    }

    /** The changes are read last, so that the page leaves out none up to the version that its button carries. */
    private Map<String, Object> about(Registration party, @Nullable Integer seen) {
        return new HashMap<>(Map.of(
                "name", party.name(),
                "version", party.version(),
                "removed", party.removed(),
                "partners", views.partnersOf(party.name()),
                "unseen", seen == null ? List.of() : views.changesSince(party.name(), seen)));
    }
}
