package org.ciconia.saml.crypto;

import java.util.List;

/** A server's keys by purpose. All are published; the first signing key signs, and any encryption key decrypts. */
public record KeyRing(List<Credential> signing, List<Credential> encryption) {
    public KeyRing {
        if (signing.isEmpty()) {
            throw new IllegalArgumentException("At least one signing key is needed");
        }
    }

    public Credential signer() {
        return signing.get(0);
    }
}
