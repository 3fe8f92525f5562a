package org.ciconia.web.admin;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RestController;

/** Named admin tokens. Only the server's own token manages them, so nobody can give themselves another's name. */
@RestController
@AdminRoutes
record TokenApi(Tokens tokens, Optional<AuditLog> audit) {
    @GetMapping("/api/tokens")
    List<Tokens.Named> list() {
        return tokens.list();
    }

    @PostMapping("/api/tokens/{name}")
    Map<String, String> issue(@PathVariable String name, @RequestAttribute Staff staff) {
        requireOwnToken(staff);
        String token = tokens.issue(name);
        audit.ifPresent(log -> log.record("token-issued", "", name + ", by " + staff.name()));
        return Map.of("name", name, "token", token);
    }

    @DeleteMapping("/api/tokens/{name}")
    Map<String, String> revoke(@PathVariable String name, @RequestAttribute Staff staff) {
        requireOwnToken(staff);
        tokens.revoke(name);
        audit.ifPresent(log -> log.record("token-revoked", "", name + ", by " + staff.name()));
        return Map.of("revoked", name);
    }

    private void requireOwnToken(Staff staff) {
        if (!tokens.isOwn(staff.tokenHash())) {
            throw new InvalidInput("admin-needed", "Only the token in admin.token issues and revokes others.");
        }
    }
}
