package org.ciconia.web.console;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.saml.party.Definition;
import org.ciconia.web.WebCore;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.page.Pages;
import org.ciconia.web.registry.Author;
import org.ciconia.web.registry.Changes;
import org.ciconia.web.registry.Checkups;
import org.ciconia.web.registry.OwnMetadata;
import org.ciconia.web.registry.PartyStore;
import org.ciconia.web.registry.Registrar;
import org.ciconia.web.registry.Registration;
import org.ciconia.web.registry.Rejection;
import org.ciconia.web.registry.TestLinks;
import org.ciconia.web.registry.Uploads;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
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
@Profile(WebCore.MANAGED)
@RequestMapping("/api")
record RegistryApi(
        Registrar registrar,
        PartyStore store,
        PartyViews views,
        Checkups checkups,
        TestLinks tests,
        OwnMetadata ours,
        Uploads uploads) {

    @GetMapping("/parties")
    List<PartyView> list(@RequestParam @Nullable String kind) {
        return views.all().stream()
                .filter(party -> kind == null || party.kind().equalsIgnoreCase(kind))
                .toList();
    }

    @PostMapping("/parties")
    ResponseEntity<PartyView> add(InputStream body, @RequestAttribute Author author) throws IOException {
        Registration added = withParty(body, fields -> registrar.add(Definition.whole(fields), author));
        return ResponseEntity.created(URI.create("/api/parties/" + added.name()))
                .eTag(String.valueOf(added.version()))
                .body(views.of(added));
    }

    @GetMapping("/parties/{name}")
    PartyView show(@PathVariable String name, HttpServletResponse response) {
        return tagged(store.require(name), response);
    }

    @PatchMapping("/parties/{name}")
    PartyView update(
            @PathVariable String name,
            @RequestHeader(name = "If-Match", defaultValue = "") String tag,
            InputStream body,
            @RequestAttribute Author author,
            HttpServletResponse response)
            throws IOException {
        if (!tag.matches("\"?\\d{1,9}\"?")) {
            throw new Rejection(
                    HttpStatus.PRECONDITION_REQUIRED,
                    "version-needed",
                    "Send the party's version in If-Match, so that nobody's change is overwritten.");
        }
        int version = Integer.parseInt(tag.replace("\"", ""));
        return tagged(
                withParty(body, fields -> registrar.update(name, version, Definition.of(fields), author)), response);
    }

    @DeleteMapping("/parties/{name}")
    ResponseEntity<Void> remove(@PathVariable String name, @RequestAttribute Author author) {
        registrar.remove(name, author);
        return ResponseEntity.noContent().build();
    }

    @PostMapping("/parties/{name}/enable")
    PartyView enable(@PathVariable String name, @RequestAttribute Author author) {
        return views.of(registrar.enable(name, author));
    }

    @PostMapping("/parties/{name}/disable")
    PartyView disable(@PathVariable String name, @RequestAttribute Author author) {
        return views.of(registrar.disable(name, author));
    }

    @PostMapping("/parties/{name}/refresh")
    PartyView refresh(@PathVariable String name, @RequestAttribute Author author) {
        return views.of(registrar.refresh(name, author));
    }

    @GetMapping("/parties/{name}/history")
    List<PartyView.Change> history(@PathVariable String name) {
        return views.history(name);
    }

    @PostMapping("/parties/{name}/rollback")
    PartyView rollBack(
            @PathVariable String name,
            @RequestParam int to,
            @RequestParam @Nullable Integer from,
            @RequestAttribute Author author) {
        return views.of(registrar.rollBack(name, from, to, author));
    }

    @GetMapping("/parties/{name}/our-metadata")
    ResponseEntity<byte[]> ourMetadata(@PathVariable String name) {
        return Pages.metadata(ours.documentFor(store.require(name).party()));
    }

    @PostMapping("/parties/{name}/check")
    Checkups.Checkup check(@PathVariable String name, @RequestParam(defaultValue = "false") boolean offline) {
        return checkups.of(store.require(name), offline);
    }

    @PostMapping("/check")
    Checkups.Checkup checkUnregistered(InputStream body, @RequestParam(defaultValue = "false") boolean offline)
            throws IOException {
        return withParty(body, fields -> checkups.of(Definition.of(fields), offline));
    }

    @PostMapping("/parties/{name}/test")
    TestLinks.Link test(
            @PathVariable String name, @RequestParam @Nullable String level, @RequestAttribute Author author) {
        return tests.issue(name, level == null ? null : Level.parse(level), author);
    }

    @GetMapping("/tests/{id}")
    TestReport report(@PathVariable String id) {
        return tests.report(id)
                .orElseThrow(() ->
                        new Rejection(HttpStatus.NOT_FOUND, "report-unknown", "No test login with that id has ended."));
    }

    @PostMapping("/apply")
    List<Changes.Effect> apply(
            InputStream body,
            @RequestParam(defaultValue = "false") boolean prune,
            @RequestParam(defaultValue = "false") boolean dryRun,
            @RequestAttribute Author author)
            throws IOException {
        try (Uploads.Batch batch = uploads.batch()) {
            return registrar.apply(new JsonBody(batch).parties(body), prune, dryRun, author);
        }
    }

    private <T> T withParty(InputStream body, Function<Map<String, Object>, T> use) throws IOException {
        try (Uploads.Batch batch = uploads.batch()) {
            return use.apply(new JsonBody(batch).party(body));
        }
    }

    private PartyView tagged(Registration registration, HttpServletResponse response) {
        response.setHeader(HttpHeaders.ETAG, "\"" + registration.version() + "\"");
        return views.of(registration);
    }
}
