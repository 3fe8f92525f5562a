package org.ciconia.mock.wallet;

import java.io.File;
import org.ciconia.web.settings.Settings;

/**
 * The settings under {@code ciconia.wallet}.
 *
 * @param key a PEM file for the PID provider's key, which is made if it is missing
 */
public record WalletSettings(String country, File key) {
    public WalletSettings {
        Settings.country(country, TestWallet.SETTING);
        Settings.required(key, "ciconia.wallet.key");
    }
}
