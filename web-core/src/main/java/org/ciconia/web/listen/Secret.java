package org.ciconia.web.listen;

import java.io.File;
import java.security.MessageDigest;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SecretFiles;
import org.jspecify.annotations.Nullable;

/** A secret that a caller must present. */
public final class Secret {
    private final byte[] hash;

    public Secret(File file) {
        this.hash = Crypto.sha256(SecretFiles.read(file.toPath()));
    }

    /** Takes the same time however much of a guess is right. */
    public boolean matches(@Nullable String presented) {
        return presented != null && MessageDigest.isEqual(hash, Crypto.sha256(presented));
    }
}
