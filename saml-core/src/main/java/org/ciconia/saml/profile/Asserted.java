package org.ciconia.saml.profile;

import java.util.Optional;
import org.ciconia.saml.model.Identity;

/**
 * What an assertion says of a citizen.
 *
 * @param subject the issuer's lasting name for them, if it gave one
 */
public record Asserted(Optional<String> subject, Identity identity) {
    @Override
    public String toString() {
        return identity.toString();
    }
}
