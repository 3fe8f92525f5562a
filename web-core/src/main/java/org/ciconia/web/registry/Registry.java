package org.ciconia.web.registry;

import java.util.List;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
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
            ServerSettings server,
            List<PartyRule> rules) {
        this.db = db;
        this.json = json;
        List<PartyRecord> declared = settings.parties().stream()
                .map(RegistrySettings.Entry::toRecord)
                .toList();
        List<Party> checked =
                declared.stream().map(record -> record.checkedBy(rules)).toList();
        new Parties(checked);
        checked.forEach(this::refuseRenamedIdp);
        if (!server.demo() && !settings.allowTestIdps()) {
            checked.forEach(Registry::refuseTestIdp);
        }
        transaction.executeWithoutResult(status -> replaceWith(declared));
        this.parties = load();
    }

    public Parties parties() {
        return parties;
    }

    /** Under a new name it could take over the identifiers of an IdP that has since moved to another entityID. */
    private void refuseRenamedIdp(Party party) {
        List<String> earlier = db.sql("SELECT name FROM parties WHERE namespace = ? AND name <> ? AND is_idp")
                .params(party.namespace(), party.name())
                .query((row, number) -> row.getString("name"))
                .list();
        Settings.check(
                party.kind() != PartyKind.IDP || earlier.isEmpty(),
                "The IdP " + party.name() + " was first registered as " + earlier
                        + ". Keep that name: its citizens' identifiers depend on it");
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
                    INSERT INTO parties (name, namespace, is_idp, enabled, position, definition) VALUES (?, ?, ?, TRUE, ?, ?)
                    ON CONFLICT (name) DO UPDATE
                    SET enabled = TRUE, is_idp = parties.is_idp OR excluded.is_idp, position = excluded.position, definition = excluded.definition""")
                    .params(
                            record.name(),
                            record.toParty(null).namespace(),
                            record.kind() == PartyKind.IDP,
                            position,
                            json.writeValueAsString(record))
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
