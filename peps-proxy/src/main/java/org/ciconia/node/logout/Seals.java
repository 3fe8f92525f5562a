package org.ciconia.node.logout;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.node.identifier.Secrets;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Seals what the browser keeps for a logout, under a key that every instance of this node has. The next person at that browser
 * cannot read it, and nobody can make the node sign a logout in another's name.
 */
@Component
record Seals(Secrets secrets, JsonMapper json) {
    /** A browser keeps 4,096 bytes in a cookie. Apache takes 8,190 in all, which must hold two such cookies and the small ones. */
    static final int LONGEST = 3600;

    String seal(Object value) {
        return Crypto.seal(keyFor(value.getClass()), json.writeValueAsBytes(value))
                .replace("=", "");
    }

    /** Empty if it was changed, or is not of this type as this release writes it. */
    <T> Optional<T> open(String sealed, Class<T> type) {
        try {
            return Crypto.unseal(keyFor(type), sealed).map(bytes -> json.readValue(bytes, type));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    private String keyFor(Class<?> type) {
        return secrets.audit().hex(List.of("logout-seal", type.getSimpleName()));
    }
}
