package org.ciconia.saml.crypto;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A server's keys by purpose. All are published; the first signing key that suits a party signs, and any encryption
 * key decrypts.
 *
 * @param metadata signs our metadata; absent if the first signing key does
 */
public record KeyRing(
        List<Credential> signing,
        List<Credential> encryption,
        @Nullable Credential metadata) {
    public KeyRing {
        if (signing.isEmpty()) {
            throw new IllegalArgumentException("At least one signing key is needed");
        }
    }

    public KeyRing(List<Credential> signing, List<Credential> encryption) {
        this(signing, encryption, null);
    }

    public Signer metadataSigner() {
        return metadata == null
                ? Signer.choose(signing, Suite.ORDINARY.signatures())
                : Signer.choose(List.of(metadata), Suite.EIDAS.signatures());
    }
}
