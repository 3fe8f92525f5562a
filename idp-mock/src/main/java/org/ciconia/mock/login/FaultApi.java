package org.ciconia.mock.login;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.mock.fault.Fault;
import org.ciconia.mock.fault.Faults;
import org.ciconia.web.admin.AdminRoutes;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@AdminRoutes
record FaultApi(MockIdps idps, Faults faults) {
    @GetMapping("/api/faults")
    Map<String, String> list() {
        return new TreeMap<>(idps.all().stream()
                .collect(Collectors.toMap(
                        MockIdp::name, idp -> faults.of(idp.name()).key())));
    }

    @PutMapping("/api/faults/{idp}")
    Map<String, String> set(@PathVariable String idp, @RequestParam String fault) {
        MockIdp found = idps.find(idp)
                .orElseThrow(() -> new InvalidInput("party-unknown", "The mock's IdPs are " + list().keySet() + "."));
        faults.set(found.name(), Fault.named(fault));
        return list();
    }
}
