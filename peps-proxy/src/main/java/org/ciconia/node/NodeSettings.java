package org.ciconia.node;

import java.io.File;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Country;
import org.ciconia.node.consent.Consent;
import org.ciconia.saml.publish.NodeFacts;
import org.ciconia.web.settings.KeySettings;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param identifierSecret a file shared by all instances. Changing it would change every citizen's identifier. */
@ConfigurationProperties("ciconia")
record NodeSettings(
        String country,
        @DefaultValue KeySettings keys,
        File identifierSecret,
        @Nullable Operator operator,
        @DefaultValue("both") Consent.Mode consent) {
    NodeSettings {
        country = Settings.country(country, "ciconia.country").code();
        Settings.required(identifierSecret, "ciconia.identifier-secret");
    }

    record Operator(String name, String url, String support, String technical) {
        Operator {
            Settings.required(name, "ciconia.operator.name");
            Settings.required(url, "ciconia.operator.url");
            requireAddress(support, "ciconia.operator.support");
            requireAddress(technical, "ciconia.operator.technical");
        }

        private static void requireAddress(String value, String setting) {
            Settings.check(
                    Form.EMAIL.accepts(Settings.required(value, setting)), setting + " must be an e-mail address");
        }
    }

    Country home() {
        return new Country(country);
    }

    NodeFacts.@Nullable Operator operatorFacts() {
        return operator == null
                ? null
                : new NodeFacts.Operator(operator.name(), operator.url(), operator.support(), operator.technical());
    }
}
