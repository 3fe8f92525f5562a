package org.ciconia.web.settings;

import java.io.File;
import java.util.List;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.keys.AccessCertificates;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.WatchedKeys;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Files, each with a key and its certificate, listed by purpose; or a folder that {@code ciconia keys} manages.
 *
 * @param metadata absent if the first signing key signs the metadata too
 * @param access signs requests to wallets; absent if none is asked
 */
public record KeySettings(
        @DefaultValue List<File> signing,
        @DefaultValue List<File> encryption,
        @Nullable File metadata,
        @Nullable File access,
        @Nullable File folder) {
    public Keys load() {
        if (folder != null) {
            Settings.check(
                    signing.isEmpty() && encryption.isEmpty() && metadata == null && access == null,
                    "keys takes a folder or lists of files, not both");
            return new WatchedKeys(new KeyFolder(folder.toPath()));
        }
        Settings.check(!signing.isEmpty(), "keys needs a folder, or at least one file under signing");
        return new KeyRing(
                        read(signing), read(encryption), metadata == null ? null : Credential.read(metadata.toPath()))
                .withAccess(access == null ? null : AccessCertificates.requireSound(Credential.read(access.toPath())));
    }

    private static List<Credential> read(List<File> files) {
        return files.stream().map(File::toPath).map(Credential::read).toList();
    }
}
