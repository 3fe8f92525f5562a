package org.ciconia.mock.saml;

import org.ciconia.saml.crypto.EncryptionKey;
import org.ciconia.saml.party.Party;
import org.jspecify.annotations.Nullable;

/**
 * Whom an assertion is for.
 *
 * @param key absent if it is sent in clear
 */
public record Recipient(
        Party party, String audience, @Nullable EncryptionKey key) {
    public static Recipient of(Party party) {
        return new Recipient(
                party, party.asSp().entityId(), party.encryptionKey().orElse(null));
    }
}
