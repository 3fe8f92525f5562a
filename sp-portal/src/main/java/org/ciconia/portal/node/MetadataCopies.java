package org.ciconia.portal.node;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.saml.trust.PartyTrust;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The last good copy of the node's metadata, for the next start. It is a row of the table {@code parties}, in the registry's format. */
@Component
public record MetadataCopies(JdbcClient db, JsonMapper json) {
    /** These names are part of the stored format. */
    record Copy(Map<String, Object> definition, List<byte[]> documents, String namespace, boolean removed) {}

    Optional<Copy> of(String name) {
        return db.sql("SELECT state FROM parties WHERE name = ?")
                .param(name)
                .query(String.class)
                .optional()
                .map(state -> json.readValue(state, Copy.class))
                .filter(copy -> !copy.removed());
    }

    void keep(PartyTrust.Admitted node) {
        Copy copy = new Copy(
                node.definition().toMap(), node.documents(), node.party().namespace(), false);
        db.sql(
                        "INSERT INTO parties (name, position, version, state) VALUES (?, 0, 1, ?) ON CONFLICT (name) DO UPDATE SET state = excluded.state")
                .params(node.party().name(), json.writeValueAsString(copy))
                .update();
    }
}
