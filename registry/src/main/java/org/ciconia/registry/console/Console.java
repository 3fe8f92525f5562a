package org.ciconia.registry.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.api.PartyView;
import org.ciconia.registry.api.PartyViews;
import org.ciconia.registry.party.PartyDiagnostics;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registrar;
import org.ciconia.registry.party.Registration;
import org.ciconia.registry.party.TestLinks;
import org.ciconia.registry.party.Uploads;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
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
import org.springframework.web.multipart.MultipartFile;

/** Translates between the console's pages and the {@link Registrar}. */
@Controller
@AdminRoutes
record Console(
        Registrar registrar,
        PartyStore store,
        PartyViews views,
        PartyDiagnostics diagnostics,
        TestLinks tests,
        Uploads uploads,
        ConsolePages pages) {

    @GetMapping("/new/{kind}")
    ResponseEntity<String> emptyForm(@PathVariable String kind, @RequestAttribute Staff staff) {
        return form(staff, new PartyForm(kindNamed(kind), Map.of()), 0, null);
    }

    @PostMapping("/new/{kind}")
    ResponseEntity<String> add(
            @PathVariable String kind,
            @RequestParam @Nullable List<MultipartFile> file,
            @RequestAttribute Staff staff,
            @RequestAttribute Actor actor,
            HttpServletRequest request) {
        PartyForm form = PartyForm.sent(kindNamed(kind), request);
        try {
            return toParty(registrar.add(form.definition(Objects.requireNonNullElse(file, List.of()), uploads), actor));
        } catch (InvalidInput e) {
            return form(staff, form, 0, AdminError.of(e));
        }
    }

    @GetMapping("/parties/{name}")
    ResponseEntity<String> show(@PathVariable String name, @RequestAttribute Staff staff) {
        return party(name, staff, true);
    }

    @PostMapping("/parties/{name}/check")
    ResponseEntity<String> check(@PathVariable String name, @RequestAttribute Staff staff) {
        return party(name, staff, false);
    }

    @GetMapping("/parties/{name}/edit")
    ResponseEntity<String> filledForm(@PathVariable String name, @RequestAttribute Staff staff) {
        Registration current = store.require(name);
        return form(staff, PartyForm.of(current.definition()), current.version(), null);
    }

    @PostMapping("/parties/{name}/edit")
    ResponseEntity<String> update(
            @PathVariable String name,
            @RequestParam int version,
            @RequestParam @Nullable List<MultipartFile> file,
            @RequestAttribute Staff staff,
            @RequestAttribute Actor actor,
            HttpServletRequest request) {
        Definition current = store.require(name).definition();
        PartyForm form = PartyForm.sent(current.kind(), request);
        try {
            Definition typed = form.definition(Objects.requireNonNullElse(file, List.of()), uploads);
            return toParty(
                    registrar.update(name, version, current.changedBy(typed).since(current), actor));
        } catch (InvalidInput e) {
            return form(staff, form, version, AdminError.of(e));
        }
    }

    @PostMapping("/parties/{name}/{action:enable|disable|refresh|remove}")
    ResponseEntity<String> act(@PathVariable String name, @PathVariable String action, @RequestAttribute Actor actor) {
        return toParty(registrar.perform(action, name, actor));
    }

    @GetMapping("/parties/{name}/history")
    ResponseEntity<String> history(@PathVariable String name, @RequestAttribute Staff staff) {
        return pages.show(
                HttpStatus.OK,
                staff,
                "Changes to " + name,
                "history",
                Map.of("name", name, "changes", views.history(name)));
    }

    @PostMapping("/parties/{name}/rollback")
    ResponseEntity<String> rollBack(
            @PathVariable String name, @RequestParam int from, @RequestParam int to, @RequestAttribute Actor actor) {
        return toParty(registrar.rollBack(name, from, to, actor));
    }

    @PostMapping("/parties/{name}/test")
    ResponseEntity<String> test(@PathVariable String name, @RequestAttribute Actor actor) {
        return Pages.redirect(tests.issue(name, null, actor).url());
    }

    private ResponseEntity<String> party(String name, Staff staff, boolean offline) {
        Registration current = store.require(name);
        PartyView party = views.of(current);
        return pages.show(
                HttpStatus.OK,
                staff,
                party.displayName(),
                "party",
                Map.of(
                        "party",
                        party,
                        "diagnosis",
                        diagnostics.of(current, offline),
                        "test",
                        tests.latestOf(current),
                        "testable",
                        current.party().idp() != null));
    }

    /** @param version 0 for a new party */
    private ResponseEntity<String> form(Staff staff, PartyForm form, int version, @Nullable AdminError error) {
        String title = version > 0
                ? "Change " + form.text(Field.NAME)
                : switch (form.kind()) {
                    case IDP -> "Add an identity provider";
                    case SP -> "Add a service provider";
                    case PEER -> "Add another country's node";
                };
        return pages.show(
                error == null ? HttpStatus.OK : error.status(),
                staff,
                title,
                "form",
                Map.of("form", form, "version", version, "error", Optional.ofNullable(error)));
    }

    private static PartyKind kindNamed(String kind) {
        return Definition.of(Map.of(Field.KIND.key(), kind)).kind();
    }

    /** A removal ends on the history, from where it can be undone. */
    private static ResponseEntity<String> toParty(Registration party) {
        return Pages.redirect("/parties/" + party.name() + (party.removed() ? "/history" : ""));
    }
}
