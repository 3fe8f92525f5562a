package org.ciconia.mock;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.ciconia.identity.model.Country;
import org.ciconia.web.settings.KeySettings;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param citizens a YAML or CSV file */
@ConfigurationProperties("ciconia")
record MockSettings(File citizens, @DefaultValue List<Idp> idps) {
    MockSettings {
        Settings.required(citizens, "ciconia.citizens");
        Settings.check(!idps.isEmpty(), "ciconia.idps must list at least one country");
        Settings.check(
                idps.stream().map(Idp::name).distinct().count() == idps.size(),
                "Two of ciconia.idps have the same path");
    }

    /** @param path absent for its country's code */
    record Idp(
            String country,
            @Nullable String path,
            @DefaultValue KeySettings keys) {
        Idp {
            Settings.country(country, "The country of a mock IdP");
        }

        String name() {
            return Settings.name(
                    Objects.requireNonNullElse(path, Country.of(country).code().toLowerCase(Locale.ROOT)),
                    "The path of a mock IdP");
        }
    }
}
