package org.ciconia.node;

import java.io.File;
import org.ciconia.saml.model.Country;
import org.ciconia.web.settings.KeySettings;
import org.ciconia.web.settings.Settings;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param identifierSecret a file shared by all instances. Changing it would change every citizen's identifier. */
@ConfigurationProperties("ciconia")
record NodeSettings(String country, @DefaultValue KeySettings keys, File identifierSecret) {
    NodeSettings {
        country = Settings.country(country, "ciconia.country").code();
        Settings.required(identifierSecret, "ciconia.identifier-secret");
    }

    Country home() {
        return new Country(country);
    }
}
