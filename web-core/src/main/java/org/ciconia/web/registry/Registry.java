package org.ciconia.web.registry;

import java.util.List;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/** The parties in the database. At start it is brought into line with the settings, all or nothing. */
@Component
public final class Registry {
    private final JdbcClient db;
    private final JsonMapper json;
    private final Parties parties;

    Registry(
            JdbcClient db,
            JsonMapper json,
            TransactionTemplate transaction,
            RegistrySettings settings,
            ServerSettings server) {
        this.db = db;
        this.json = json;
        List<PartyRecord> declared = settings.parties().stream()
                .map(RegistrySettings.Entry::toRecord)
                .toList();
        List<Party> checked =
                declared.stream().map(record -> record.toParty(null)).toList();
        new Parties(checked);
        if (!server.demo() && !settings.allowTestIdps()) {
            checked.forEach(Registry::refuseTestIdp);
        }
        transaction.executeWithoutResult(status -> replaceWith(declared));
        this.parties = load();
    }

    public Parties parties() {
        return parties;
    }

    private static void refuseTestIdp(Party party) {
        Settings.check(
                party.idp() == null || !party.asIdp().test(),
                "The party " + party.name()
                        + " is a test IdP, where anyone can be anyone. Remove it, or set ciconia.allow-test-idps");
    }

    /** A party that left the settings is disabled, not deleted: if it returns, its citizens keep their identifiers. */
    private void replaceWith(List<PartyRecord> declared) {
        db.sql("UPDATE parties SET enabled = FALSE").update();
        for (int position = 0; position < declared.size(); position++) {
            PartyRecord record = declared.get(position);
            db.sql("""
                    INSERT INTO parties (name, namespace, enabled, position, definition) VALUES (?, ?, TRUE, ?, ?)
                    ON CONFLICT (name) DO UPDATE
                    SET enabled = TRUE, position = excluded.position, definition = excluded.definition""")
                    .params(record.name(), record.toParty(null).namespace(), position, json.writeValueAsString(record))
                    .update();
        }
    }

    private Parties load() {
        return new Parties(db.sql("SELECT namespace, definition FROM parties WHERE enabled ORDER BY position")
                .query((row, number) -> json.readValue(row.getString("definition"), PartyRecord.class)
                        .toParty(row.getString("namespace")))
                .list());
    }
}
