package org.ciconia.node.audit;

import java.util.List;
import org.ciconia.registry.cases.Case;
import org.ciconia.registry.cases.Cases;
import org.ciconia.registry.cases.References;
import org.ciconia.web.admin.AdminRoutes;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The console's help desk, for programs. */
@RestController
@AdminRoutes
record CasesApi(Cases cases) {
    @GetMapping("/api/cases")
    List<Case> cases(
            @RequestParam(defaultValue = "") String reference,
            @RequestParam(defaultValue = "") String party,
            @RequestParam(defaultValue = "") String code,
            @RequestParam(defaultValue = "") String before) {
        return reference.isEmpty() ? cases.list(party, code, before) : cases.findIn(References.in(reference));
    }
}
