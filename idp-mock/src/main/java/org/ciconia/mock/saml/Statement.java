package org.ciconia.mock.saml;

import java.util.List;

/**
 * What an assertion says of a citizen.
 *
 * @param context the URI of the level
 */
public record Statement(String nameIdFormat, String nameId, String context, List<Claim> claims) {
    public Statement at(String otherContext) {
        return new Statement(nameIdFormat, nameId, otherContext, claims);
    }

    public Statement without(String name) {
        return new Statement(
                nameIdFormat,
                nameId,
                context,
                claims.stream().filter(claim -> !claim.name().equals(name)).toList());
    }
}
