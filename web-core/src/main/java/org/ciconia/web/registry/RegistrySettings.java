package org.ciconia.web.registry;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.Sector;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.party.Policy;
import org.ciconia.saml.profile.Profile;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The parties that the operator declares. */
@ConfigurationProperties("ciconia")
public record RegistrySettings(@DefaultValue List<Entry> parties, boolean allowTestIdps) {
    /**
     * @param metadata one file for each of the party's roles, or one for both
     * @param level the highest level that its answers count for
     */
    public record Entry(
            String name,
            PartyKind kind,
            @Nullable String displayName,
            String country,
            @DefaultValue("saml") String profile,
            @DefaultValue("low") String level,
            @DefaultValue List<String> nonNotified,
            @DefaultValue List<SignatureAlgorithm> algorithms,
            @Nullable Integer leastRsaBits,
            boolean allowUnencrypted,
            @DefaultValue("response") Policy.Signs signs,
            @DefaultValue("public") Sector sector,
            @DefaultValue List<File> metadata) {
        public Entry {
            Settings.name(name, "The name of a party");
            Settings.required(kind, "The kind of party " + name);
            country = Settings.country(country, "The country of party " + name).code();
        }

        PartyRecord toRecord() {
            Profile dialect = Settings.read(profile, Profile::named, "The profile of party " + name);
            Policy policy = new Policy(
                    Settings.read(level, Level::parse, "The level of party " + name),
                    nonNotified,
                    algorithms.isEmpty() ? dialect.suite().signatures() : algorithms,
                    requireNonNullElse(leastRsaBits, dialect.suite().leastRsaBits()),
                    allowUnencrypted,
                    signs,
                    sector);
            return new PartyRecord(
                    name,
                    kind,
                    requireNonNullElse(displayName, name),
                    country,
                    dialect.name(),
                    policy,
                    metadata.stream().map(this::read).toList());
        }

        private byte[] read(File file) {
            try {
                return Files.readAllBytes(file.toPath());
            } catch (IOException e) {
                throw new IllegalArgumentException("Cannot read the metadata of party " + name + ": " + e, e);
            }
        }
    }
}
