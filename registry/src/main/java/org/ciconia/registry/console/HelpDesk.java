package org.ciconia.registry.console;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.registry.cases.Case;
import org.ciconia.registry.cases.Cases;
import org.ciconia.registry.cases.References;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestParam;

/** Finds the failure behind a citizen's reference, and lists recent ones. It only reads, so a viewer may use it. */
@Controller
@AdminRoutes
record HelpDesk(Optional<Cases> cases, ConsolePages pages) {
    private static final String TITLE = "Help desk";

    /** The pasted words may name the citizen, so the answer has a URL of its own that holds only the references. */
    @GetMapping("/cases/search")
    ResponseEntity<String> search(@RequestAttribute Staff staff, @RequestParam(defaultValue = "") String text) {
        References pasted = References.in(text);
        List<String> known = cases.stream()
                .flatMap(kept -> kept.findIn(pasted).stream())
                .map(Case::reference)
                .toList();
        List<String> wanted = known.isEmpty()
                ? pasted.likeliest()
                : Stream.concat(known.stream(), pasted.meant().stream())
                        .distinct()
                        .toList();
        if (wanted.isEmpty()) {
            return pages.show(HttpStatus.BAD_REQUEST, staff, TITLE, "lookup", Map.of("text", text, "unreadable", true));
        }
        return ResponseEntity.status(HttpStatus.SEE_OTHER)
                .location(URI.create("/cases?reference=" + String.join(",", wanted)))
                .build();
    }

    @GetMapping("/cases")
    ResponseEntity<String> show(
            @RequestAttribute Staff staff,
            @RequestParam(defaultValue = "") String reference,
            @RequestParam(defaultValue = "") String party,
            @RequestParam(defaultValue = "") String code,
            @RequestParam(defaultValue = "") String before) {
        if (cases.isEmpty()) {
            return pages.show(HttpStatus.OK, staff, TITLE, "nocases", Map.of());
        }
        if (reference.isEmpty()) {
            List<Case> listed = cases.get().list(party, code, before);
            return pages.show(
                    HttpStatus.OK, staff, TITLE, "cases", Map.of("cases", listed, "party", party, "code", code));
        }
        References asked = References.in(reference);
        if (asked.meant().isEmpty()) {
            return search(staff, reference);
        }
        List<Case> found = cases.get().findIn(asked);
        List<String> missing = asked.meant().stream()
                .filter(one -> found.stream().map(Case::reference).noneMatch(one::equals))
                .toList();
        return pages.show(HttpStatus.OK, staff, TITLE, "found", Map.of("cases", found, "missing", missing));
    }
}
