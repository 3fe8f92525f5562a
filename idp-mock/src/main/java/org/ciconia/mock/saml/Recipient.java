package org.ciconia.mock.saml;

import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.party.SamlParty;
import org.jspecify.annotations.Nullable;

/**
 * Whom an assertion is for.
 *
 * @param key absent if it is sent in clear
 */
public record Recipient(
        SamlParty party, String audience, @Nullable EncryptionKey key) {
    public static Recipient of(SamlParty party) {
        return new Recipient(
                party, party.asSp().entityId(), party.encryptionKey().orElse(null));
    }
}
