package org.ciconia.registry.console;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.store.Tickets;
import org.springframework.stereotype.Component;

/**
 * Keeps each draft for its author alone, so that nobody can pass their own off as another administrator's.
 *
 * @param request Spring's stand-in, which always means the current one
 */
@Component
record Drafts(Tickets tickets, HttpServletRequest request) {

    String keep(Draft draft) {
        String token = Crypto.randomToken();
        tickets.put(keyOf(token), draft, Draft.LIFETIME);
        return token;
    }

    Optional<Draft> find(String token) {
        return tickets.find(keyOf(token), Draft.class);
    }

    /** The form token stays the same when the same person signs in again in the same browser. */
    private String keyOf(String token) {
        Staff author = (Staff) requireNonNull(request.getAttribute(Staff.ATTRIBUTE));
        return author.formToken() + " " + author.name() + " " + token;
    }
}
