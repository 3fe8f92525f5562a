package org.ciconia.mock;

import java.io.File;
import java.util.List;
import org.ciconia.web.settings.KeySettings;
import org.ciconia.web.settings.Settings;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param citizens a YAML or CSV file */
@ConfigurationProperties("ciconia")
record MockSettings(File citizens, @DefaultValue List<Idp> idps) {
    MockSettings {
        Settings.required(citizens, "ciconia.citizens");
        Settings.check(!idps.isEmpty(), "ciconia.idps must list at least one country");
    }

    record Idp(String country, @DefaultValue KeySettings keys) {
        Idp {
            Settings.country(country, "The country of a mock IdP");
        }
    }
}
