package org.ciconia.registry.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.api.PartyViews;
import org.ciconia.registry.party.PartyDiagnostics;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registrar;
import org.ciconia.registry.party.Registration;
import org.ciconia.registry.party.Uploads;
import org.ciconia.registry.protocol.Protocols;
import org.ciconia.web.admin.Actor;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.page.Browser;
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
 * The forms that add and change a party. A form's URL holds the version that it was opened on. So whatever values a browser puts
 * back after Back or a reload, they are never saved over a version that their author has not seen.
 */
@Controller
@AdminRoutes
record PartyForms(
        Registrar registrar,
        Protocols protocols,
        PartyStore store,
        PartyViews views,
        PartyDiagnostics diagnostics,
        Uploads uploads,
        Drafts drafts,
        Vocabulary vocabulary,
        ConsolePages pages) {
    private static final String NEW = "/new/{kind}";
    private static final String NEW_WITH_PROFILE = "/new/{kind}/{profile:oidc|wallet}";
    private static final String EDIT = "/parties/{name}/edit";

    /** @param version 0 for a new party */
    private record Place(String path, int version) {
        String url() {
            return path + "?version=" + version;
        }
    }

    @GetMapping({NEW, NEW_WITH_PROFILE})
    ResponseEntity<String> emptyForm(
            @PathVariable String kind,
            @PathVariable @Nullable String profile,
            @RequestParam @Nullable String draft,
            @RequestAttribute Staff staff) {
        PartyForm form = formFor(kind, profile);
        boolean saml = form.protocol() == Protocol.SAML;
        String title = switch (form.kind()) {
            case IDP ->
                switch (form.protocol()) {
                    case SAML -> "Add an identity provider";
                    case OIDC -> "Add an OpenID provider";
                    case WALLET -> "Add a wallet scheme";
                };
            case SP -> saml ? "Add a service provider" : "Add an OpenID Connect client";
            case PEER -> "Add another country's node";
        };
        return show(staff, title, placeOfNew(form), form, draft);
    }

    /** @param actor absent if the session has run out */
    @PostMapping({NEW, NEW_WITH_PROFILE})
    ResponseEntity<String> add(
            @PathVariable String kind,
            @PathVariable @Nullable String profile,
            @RequestAttribute @Nullable Actor actor,
            HttpServletRequest request) {
        PartyForm form = formFor(kind, profile).filledFrom(request);
        ChosenFiles files = ChosenFiles.in(request, drafts);
        Place place = placeOfNew(form);
        if (actor == null) {
            return keep(place, form, files, Draft.Reason.of(Draft.Cause.SESSION_ENDED));
        }
        try {
            Definition wanted = form.definition(files.sources(), uploads);
            return onlyChecks(request)
                    ? keep(
                            place,
                            form,
                            files,
                            Draft.Reason.checked(diagnostics.of(wanted, true).findings()))
                    : PartyPages.to(registrar.add(wanted, actor));
        } catch (InvalidInput e) {
            return keep(place, form, files, Draft.Reason.refused(e));
        }
    }

    @GetMapping(EDIT)
    ResponseEntity<String> filledForm(
            @PathVariable String name,
            @RequestParam @Nullable Integer version,
            @RequestParam @Nullable String draft,
            @RequestAttribute Staff staff) {
        if (version == null) {
            return Pages.redirect(placeOf(name, store.require(name).version()).url());
        }
        PartyForm form = PartyForm.of(store.revision(name, version).registration(), staff.admin());
        return show(staff, "Change " + name, placeOf(name, version), form, draft);
    }

    /** @param actor absent if the session has run out */
    @PostMapping(EDIT)
    ResponseEntity<String> update(
            @PathVariable String name,
            @RequestParam int version,
            @RequestAttribute @Nullable Actor actor,
            HttpServletRequest request) {
        Registration base = store.revision(name, version).registration();
        PartyForm form = PartyForm.of(base).filledFrom(request).named(name);
        ChosenFiles files = ChosenFiles.in(request, drafts);
        Place place = placeOf(name, version);
        if (actor == null) {
            return keep(place, form, files, Draft.Reason.of(Draft.Cause.SESSION_ENDED));
        }
        try {
            Registration current = store.require(name);
            if (current.version() != version) {
                return conflict(base, form, files);
            }
            Definition typed = form.definition(files.sources(), uploads);
            Definition change = current.definition().changedBy(typed).since(current.definition());
            requireSomeAllowed(current.definition(), typed, request);
            return onlyChecks(request)
                    ? keep(
                            place,
                            form,
                            files,
                            Draft.Reason.checked(diagnostics.of(current, change).findings()))
                    : PartyPages.to(registrar.update(name, version, change, actor));
        } catch (InvalidInput e) {
            return e.code().equals("version-conflict")
                    ? conflict(base, form, files)
                    : keep(place, form, files, Draft.Reason.refused(e));
        }
    }

    /** An empty list allows everything, which is the opposite of what unticking the last box looks like. */
    private static void requireSomeAllowed(Definition before, Definition typed, HttpServletRequest request) {
        InvalidInput.unless(
                before.list(Field.ALLOWED_ATTRIBUTES).isEmpty()
                        || !typed.list(Field.ALLOWED_ATTRIBUTES).isEmpty()
                        || !Browser.field(request, "allowAll").isEmpty(),
                "No attribute is ticked. Tick eIdentifier to allow no other, or tick \"Allow all\".");
    }

    /** Offers the newest version with this form's changes on top of it. Nothing is saved until that is sent. */
    private ResponseEntity<String> conflict(Registration base, PartyForm sent, ChosenFiles files) {
        Registration current = store.requireEver(base.name());
        PartyForm before = PartyForm.of(base);
        PartyForm theirs = PartyForm.of(current);
        List<Field> mine = sent.changesSince(before);
        List<Field> unlike = sent.changesSince(theirs);
        if (unlike.isEmpty() && files.isEmpty()) {
            // It is already as this form wants it, as after a double click.
            return PartyPages.to(current);
        }
        List<Field> clashes = new ArrayList<>(theirs.changesSince(before));
        clashes.removeIf(field -> !mine.contains(field) || !unlike.contains(field));
        if (!current.hasMetadataOf(base) && (mine.contains(Field.METADATA) || !files.isEmpty())) {
            clashes.add(Field.METADATA);
        }
        return keep(
                placeOf(current.name(), current.version()),
                theirs.with(mine, sent),
                files,
                Draft.Reason.conflict(
                        base.version(),
                        clashes.stream().distinct().map(PartyForm::label).toList()));
    }

    private ResponseEntity<String> keep(Place place, PartyForm form, ChosenFiles files, Draft.Reason reason) {
        Draft draft = new Draft(
                place.url(),
                form.withoutSecrets(protocols).texts(),
                files.toKeep().stream()
                        .map(file -> file.withoutSecrets(protocols))
                        .toList(),
                reason);
        return Pages.redirect(place.url() + "&draft=" + drafts.keep(draft));
    }

    private ResponseEntity<String> show(
            Staff staff, String title, Place place, PartyForm opened, @Nullable String token) {
        Draft.Cause otherwise = token == null ? Draft.Cause.NONE : Draft.Cause.NO_LONGER_KEPT;
        Draft draft = Optional.ofNullable(token)
                .flatMap(drafts::find)
                .filter(kept -> kept.url().equals(place.url()))
                .orElseGet(() -> new Draft(place.url(), opened.texts(), List.of(), Draft.Reason.of(otherwise)));
        int seen =
                draft.reason().cause() == Draft.Cause.CONFLICT ? draft.reason().unseenSince() : place.version();
        return pages.show(
                HttpStatus.OK,
                staff,
                title,
                "form",
                Map.of(
                        "form",
                        new PartyForm(opened.kind(), opened.protocol(), draft.texts()),
                        "draft",
                        draft,
                        "token",
                        Objects.toString(token, ""),
                        "isNew",
                        seen == 0,
                        "unseen",
                        seen == 0 ? List.of() : views.changesSince(opened.text(Field.NAME), seen),
                        "attributes",
                        attributesFor(opened.kind())));
    }

    /** An IdP cannot supply what the node works out. */
    private List<String> attributesFor(PartyKind kind) {
        return vocabulary
                .all()
                .filter(one -> kind != PartyKind.IDP
                        || (!one.equals(Attribute.IDENTIFIER) && one.source().isEmpty()))
                .map(Attribute::key)
                .toList();
    }

    private static boolean onlyChecks(HttpServletRequest request) {
        return !Browser.field(request, "check").isEmpty();
    }

    private static Place placeOfNew(PartyForm form) {
        return new Place(
                "/new/" + form.kind().key()
                        + (form.protocol() == Protocol.SAML
                                ? ""
                                : "/" + form.protocol().key()),
                0);
    }

    private static Place placeOf(String name, int version) {
        return new Place("/parties/" + name + "/edit", version);
    }

    private PartyForm formFor(String kind, @Nullable String profile) {
        Definition wanted =
                Definition.of(Map.of(Field.KIND.key(), kind, Field.PROFILE.key(), Objects.toString(profile, "")));
        new CommonSettings(wanted).requireOnlyThoseThatApply();
        return PartyForm.empty(wanted.kind(), protocols.of(wanted).protocol());
    }
}
