package org.ciconia.node.identifier;

import java.util.List;
import org.ciconia.identity.crypto.Crypto.Hmac;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.party.Party;

/**
 * Derives a citizen's identifier: stable, different for each destination country and each IdP, and silent about the
 * national number. Services store these, so this derivation can never change.
 */
public final class Identifiers {

    private final Country home;
    private final Hmac hmac;

    public Identifiers(Country home, String secret) {
        this.home = home;
        this.hmac = new Hmac(secret);
    }

    /** Replaces a national IdP's own names for the persons in an identity. */
    public Identity crossBorder(Identity national, Party idp, Country destination) {
        return national.withIdentifiers((attribute, name) -> attribute.isLegal()
                ? deriveLegal(idp.namespace(), name, destination)
                : derive(idp.namespace(), name, destination));
    }

    /** Gives a service identifiers of its own, if its policy says so. */
    public Identity forRequester(Identity identity, Party requester) {
        return requester.policy().release().pairwise()
                ? identity.withIdentifiers((attribute, shared) -> pairwise(shared, requester.namespace()))
                : identity;
    }

    public String derive(String idpNamespace, String subject, Country destination) {
        return hashed(destination, List.of(idpNamespace, subject, destination.code()));
    }

    /** The fourth part keeps an organisation apart from a citizen who has the same number. */
    public String deriveLegal(String idpNamespace, String nationalNumber, Country destination) {
        return hashed(destination, List.of(idpNamespace, nationalNumber, destination.code(), "legal"));
    }

    /** One service's own identifier for the holder of a shared one. It begins with the same two countries. */
    public String pairwise(String shared, String serviceNamespace) {
        return shared.substring(0, "ES/DE/".length()) + hmac.hex(List.of(shared, serviceNamespace, "", "", "pairwise"));
    }

    private String hashed(Country destination, List<String> parts) {
        // Hexadecimal survives services that compare identifiers without regard to case.
        return home + "/" + destination + "/" + hmac.hex(parts);
    }
}
