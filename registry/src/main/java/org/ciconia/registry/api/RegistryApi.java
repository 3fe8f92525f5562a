package org.ciconia.registry.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.registry.party.PartyDiagnostics;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registrar;
import org.ciconia.registry.party.Registration;
import org.ciconia.registry.party.RegistrationWriter;
import org.ciconia.registry.party.TestLinks;
import org.ciconia.registry.party.Uploads;
import org.ciconia.registry.protocol.Submission;
import org.ciconia.web.admin.Actor;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Translates between JSON and the {@link Registrar}. {@code openapi.json} describes each route. */
@RestController
@AdminRoutes
@RequestMapping("/api")
record RegistryApi(
        Registrar registrar,
        PartyStore store,
        PartyViews views,
        PartyDiagnostics diagnostics,
        TestLinks tests,

        Uploads uploads) {

    /** One party, with what an offline check finds in it. */
    record Checked(@JsonUnwrapped PartyView party, List<Finding> findings) {}

    @GetMapping("/parties")
    List<PartyView> list(@RequestParam @Nullable String kind, @RequestAttribute Staff staff) {
        return views.all(staff.admin()).stream()
                .filter(party -> kind == null || party.kind().equalsIgnoreCase(kind))
                .toList();
    }

    @PostMapping("/parties")
    ResponseEntity<Checked> add(InputStream body, @RequestAttribute Actor actor) throws IOException {
        Registration added = registrar.add(Definition.whole(new JsonBody(uploads).party(body)), actor);
        return ResponseEntity.created(URI.create("/api/parties/" + added.name()))
                .eTag(String.valueOf(added.version()))
                .body(checked(added));
    }

    @GetMapping("/removed")
    List<PartyView.Removed> removed(@RequestParam @Nullable String kind) {
        return views.removed().stream()
                .filter(party -> kind == null || party.kind().equalsIgnoreCase(kind))
                .toList();
    }

    @GetMapping("/parties/{name}")
    Checked show(@PathVariable String name, @RequestAttribute Staff staff, HttpServletResponse response) {
        return tagged(store.require(name), staff.admin(), response);
    }

    @PatchMapping("/parties/{name}")
    Checked update(
            @PathVariable String name,
            @RequestHeader(name = "If-Match", defaultValue = "") String tag,
            InputStream body,
            @RequestAttribute Actor actor,
            HttpServletResponse response)
            throws IOException {
        return tagged(
                registrar.update(name, versionIn(tag), Definition.of(new JsonBody(uploads).party(body)), actor),
                true,
                response);
    }

    @DeleteMapping("/parties/{name}")
    ResponseEntity<Void> remove(
            @PathVariable String name,
            @RequestHeader(name = "If-Match") @Nullable String tag,
            @RequestAttribute Actor actor) {
        registrar.perform("remove", name, tag == null ? null : versionIn(tag), actor);
        return ResponseEntity.noContent().build();
    }

    @PostMapping("/parties/{name}/{action:enable|disable|refresh}")
    Checked act(
            @PathVariable String name,
            @PathVariable String action,
            @RequestHeader(name = "If-Match") @Nullable String tag,
            @RequestAttribute Actor actor) {
        return checked(registrar.perform(action, name, tag == null ? null : versionIn(tag), actor));
    }

    @GetMapping("/parties/{name}/partners")
    List<PartyView.Partner> partners(@PathVariable String name) {
        return views.partnersOf(name);
    }

    @GetMapping("/parties/{name}/history")
    List<PartyView.Change> history(@PathVariable String name) {
        return views.history(name);
    }

    @PostMapping("/parties/{name}/rollback")
    Checked rollBack(
            @PathVariable String name,
            @RequestParam int to,
            @RequestParam @Nullable Integer from,
            @RequestParam(defaultValue = "false") boolean oldMetadata,
            @RequestAttribute Actor actor) {
        return checked(registrar.rollBack(name, from, to, oldMetadata, actor));
    }

    @GetMapping("/parties/{name}/our-metadata")
    ResponseEntity<byte[]> ourMetadata(@PathVariable String name) {
        return store.require(name).dossier().ourMetadata();
    }

    @PostMapping("/parties/{name}/check")
    Submission.Checkup check(@PathVariable String name, @RequestParam(defaultValue = "false") boolean offline) {
        return diagnostics.of(store.require(name), offline);
    }

    @PostMapping("/check")
    Submission.Checkup checkUnregistered(InputStream body, @RequestParam(defaultValue = "false") boolean offline)
            throws IOException {
        return diagnostics.of(Definition.of(new JsonBody(uploads).party(body)), offline);
    }

    @PostMapping("/parties/{name}/test")
    TestLinks.Link test(
            @PathVariable String name,
            @RequestParam @Nullable String level,
            @RequestAttribute Actor actor,
            HttpServletRequest request) {
        return tests.issue(name, level == null ? null : Level.parse(level), actor, request);
    }

    @GetMapping("/tests/{id}")
    TestReport report(@PathVariable String id) {
        return tests.report(id)
                .orElseThrow(() -> new InvalidInput("report-unknown", "No test login with that id has ended."));
    }

    @PostMapping("/apply")
    List<RegistrationWriter.Effect> apply(
            InputStream body,
            @RequestParam(defaultValue = "false") boolean prune,
            @RequestParam(defaultValue = "false") boolean dryRun,
            @RequestAttribute Actor actor)
            throws IOException {
        return registrar.apply(new JsonBody(uploads).parties(body), prune, dryRun, actor);
    }

    private static int versionIn(String tag) {
        if (!tag.matches("\"?\\d{1,9}\"?")) {
            throw new InvalidInput(
                    "version-needed", "Send the party's version in If-Match, so that nobody's change is overwritten.");
        }
        return Integer.parseInt(tag.replace("\"", ""));
    }

    private Checked tagged(Registration registration, boolean forAdmin, HttpServletResponse response) {
        response.setHeader(HttpHeaders.ETAG, "\"" + registration.version() + "\"");
        return checked(registration, forAdmin);
    }

    /** The answer to a change, which only an admin can make. */
    private Checked checked(Registration party) {
        return checked(party, true);
    }

    private Checked checked(Registration party, boolean forAdmin) {
        return new Checked(
                views.of(party, forAdmin), diagnostics.of(party, true).findings());
    }
}
