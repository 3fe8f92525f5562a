package org.ciconia.mock;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.ciconia.identity.model.Country;
import org.ciconia.mock.wallet.TestWallet;
import org.ciconia.mock.wallet.WalletSettings;
import org.ciconia.web.settings.KeySettings;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param citizens a YAML or CSV file
 * @param wallet absent if the mock plays no wallet
 */
@ConfigurationProperties("ciconia")
record MockSettings(
        File citizens,
        @DefaultValue List<Idp> idps,
        @Nullable WalletSettings wallet) {
    MockSettings {
        Settings.required(citizens, "ciconia.citizens");
        Settings.check(!idps.isEmpty(), "ciconia.idps must list at least one country");
        Settings.check(
                idps.stream().map(Idp::name).distinct().count() == idps.size(),
                "Two of ciconia.idps have the same path");
        Settings.check(
                wallet == null || idps.stream().map(Idp::name).noneMatch(TestWallet.NAME::equalsIgnoreCase),
                "The path wallet is the test wallet's, so none of ciconia.idps can have it");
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
