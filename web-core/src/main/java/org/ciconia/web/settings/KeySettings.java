package org.ciconia.web.settings;

import java.io.File;
import java.util.List;
import org.ciconia.saml.crypto.Credential;
import org.ciconia.saml.crypto.KeyRing;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * PEM files, each with a key and its certificate, listed by purpose.
 *
 * @param metadata absent if the first signing key signs the metadata too
 */
public record KeySettings(
        @DefaultValue List<File> signing,
        @DefaultValue List<File> encryption,
        @Nullable File metadata) {
    public KeyRing load() {
        Settings.check(!signing.isEmpty(), "keys.signing must list at least one PEM file");
        return new KeyRing(
                read(signing), read(encryption), metadata == null ? null : Credential.read(metadata.toPath()));
    }

    private static List<Credential> read(List<File> files) {
        return files.stream().map(File::toPath).map(Credential::read).toList();
    }
}
