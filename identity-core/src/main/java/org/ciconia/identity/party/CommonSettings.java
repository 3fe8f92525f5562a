package org.ciconia.identity.party;

import java.util.Optional;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest.Sector;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.InvalidInput;

/** Reads and checks the settings that mean the same in every protocol. */
public record CommonSettings(Definition definition) {
    public void requireOnlyThoseThatApply() {
        PartyKind kind = definition.kind();
        Protocol protocol = definition.protocol();
        InvalidInput.unless(
                Field.PROFILE.appliesTo(kind, protocol),
                "a " + kind.key() + " cannot have the profile " + protocol.key());
        for (Field field : Field.values()) {
            if (!field.appliesTo(kind, protocol) && !definition.list(field).isEmpty()) {
                throw new InvalidInput(field.option() + " has no meaning for "
                        + (field.appliesTo(kind)
                                ? "a party that speaks " + protocol.title()
                                : "the kind " + kind.key()));
            }
        }
    }

    public String displayName(String otherwise) {
        return DisplayNames.plain(definition.text(Field.DISPLAY_NAME).orElse(otherwise));
    }

    public Country country() {
        return definition
                .read(Field.COUNTRY, CommonSettings::country)
                .orElseThrow(() -> new InvalidInput("country must be set"));
    }

    public Optional<String> homeUrl() {
        return definition.read(Field.HOME_URL, WebUrls::require);
    }

    public Policy policy(Vocabulary vocabulary) {
        Policy policy = new Policy(
                definition
                        .read(Field.LEVEL, Level::parse)
                        .orElse(definition.kind() == PartyKind.SP ? Level.HIGH : Level.LOW),
                definition.list(Field.NON_NOTIFIED),
                new Policy.ReleasePolicy(
                        definition.choice(Field.SECTOR, Sector.class).orElse(Sector.PUBLIC),
                        definition.each(Field.ALLOWED_ATTRIBUTES, vocabulary::parse),
                        definition.each(Field.REQUIRED_ATTRIBUTES, vocabulary::parse),
                        definition.read(Field.LEAST_LEVEL, Level::parse).orElse(Level.MINIMAL),
                        definition.list(Field.IDENTIFIER).contains(Policy.ReleasePolicy.PAIRWISE),
                        definition.flag(Field.REPRESENTATIVES)));
        InvalidInput.unless(
                policy.highestLevel().meets(policy.release().leastLevel()),
                "least-level is above level, so it could get no login");
        return policy;
    }

    public void requireOtherLevelsInNonNotified() {
        for (String uri : definition.list(Field.NON_NOTIFIED)) {
            InvalidInput.unless(
                    uri.contains(":") && Level.ofUri(uri).isEmpty(),
                    "The party " + definition.name() + " needs the URIs of other levels in non-notified, not '" + uri
                            + "'");
        }
    }

    /** For a party whose metadata says that it is a test IdP, on a server that allows none. */
    public void requireDisabledAsTestIdp() {
        InvalidInput.unless(
                !definition.enabled(),
                "The party " + definition.name()
                        + ": it is a test IdP, where anyone can be anyone. To enable it, set ciconia.allow-test-idps");
    }

    /** With the wrong file, a stranger would speak for this IdP's citizens. */
    public void requireSameIdp(String entityIdBefore, Party next) {
        InvalidInput.unless(
                next.kind() != PartyKind.IDP
                        || next.responderId().equals(Optional.of(entityIdBefore))
                        || definition.list(Field.MOVED_FROM).contains(entityIdBefore),
                "The party " + next.name()
                        + ": this metadata is of another entity. If the same IdP has moved, confirm it with moved-from "
                        + entityIdBefore + ". Otherwise add it under a name of its own.");
    }

    private static Country country(String code) {
        if (!code.matches("[A-Za-z]{2}")) {
            throw new InvalidInput("'" + code + "' is not a two-letter code"
                    + (code.equals("false") ? ". In YAML, quote \"NO\"" : ""));
        }
        return Country.of(code);
    }
}
