package org.ciconia.mock.login;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.mock.fault.Fault;
import org.ciconia.mock.fault.Faults;
import org.ciconia.mock.wallet.TestWallet;
import org.ciconia.mock.wallet.WalletFault;
import org.ciconia.web.admin.AdminRoutes;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@AdminRoutes
record FaultApi(MockIdps idps, Faults faults, Optional<TestWallet> wallet) {
    @GetMapping("/api/faults")
    Map<String, String> list() {
        Map<String, String> all = new TreeMap<>(idps.all().stream()
                .collect(Collectors.toMap(
                        MockIdp::name, idp -> faults.of(idp.name()).key())));
        wallet.ifPresent(played -> all.put(TestWallet.NAME, played.fault().key()));
        return all;
    }

    @PutMapping("/api/faults/{idp}")
    Map<String, String> set(@PathVariable String idp, @RequestParam String fault) {
        if (wallet.isPresent() && idp.equalsIgnoreCase(TestWallet.NAME)) {
            wallet.get().suggest(WalletFault.named(fault));
            return list();
        }
        MockIdp found = idps.find(idp)
                .orElseThrow(() -> new InvalidInput("party-unknown", "The mock's IdPs are " + list().keySet() + "."));
        faults.set(found.name(), Fault.named(fault));
        return list();
    }
}
