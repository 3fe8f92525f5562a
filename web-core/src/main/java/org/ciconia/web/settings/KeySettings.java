package org.ciconia.web.settings;

import java.io.File;
import java.util.List;
import org.ciconia.saml.crypto.Credential;
import org.ciconia.saml.crypto.KeyRing;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** PEM files, each with a key and its certificate, listed by purpose. */
public record KeySettings(
        @DefaultValue List<File> signing, @DefaultValue List<File> encryption) {
    public KeyRing load() {
        Settings.check(!signing.isEmpty(), "keys.signing must list at least one PEM file");
        return new KeyRing(read(signing), read(encryption));
    }

    private static List<Credential> read(List<File> files) {
        return files.stream().map(File::toPath).map(Credential::read).toList();
    }
}
