package org.ciconia.node.audit;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@AdminRoutes
record AuditApi(AuditStore store, AuditTrail trail, Verifier verifier, FailureDetails details, AdminAudit admin) {
    /** The record that bears the reference also says what was expected and what came. */
    record Found(
            @JsonUnwrapped AuditRecord entry, @JsonUnwrapped FailureDetails.@Nullable Detail detail) {}

    /** A page of at most 1,000. For the next, send the last record's time as {@code from}, with its instance and seq. */
    @GetMapping("/api/audit")
    List<AuditRecord> records(
            @RequestParam(defaultValue = "1970-01-01T00:00:00Z") Instant from,
            @RequestParam(defaultValue = "9999-01-01T00:00:00Z") Instant to,
            @RequestParam(defaultValue = "") String instance,
            @RequestParam(defaultValue = "0") long seq) {
        admin.catchUp();
        return store.between(from, instance, seq, to);
    }

    /** Takes a reference as it was read out over the phone: in any case, with or without its dash. */
    @GetMapping("/api/audit/references/{typed}")
    List<Found> search(@PathVariable String typed) {
        String plain = typed.toUpperCase(Locale.ROOT).replaceAll("[\\s\\p{Pd}]", "");
        Settings.check(plain.matches("[0-9A-Z]{10}"), "A reference has ten letters and digits, like 7KQ2M-XW9TD.");
        String reference = plain.substring(0, 5) + "-" + plain.substring(5);
        Optional<FailureDetails.Detail> detail = details.of(reference);
        return store.withReference(reference).stream()
                .map(entry -> new Found(
                        entry,
                        detail.filter(found -> entry.what().reference().equals(reference))
                                .orElse(null)))
                .toList();
    }

    @GetMapping("/api/audit/verify")
    Verifier.Verdict verify() {
        trail.sealAnew();
        return verifier.verify();
    }
}
