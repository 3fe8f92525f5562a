package org.ciconia.saml.profile;

import org.ciconia.saml.model.DisplayNames;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.xml.Xml;

/** The name of the service in a request. */
final class ProviderNames {
    private static final int LONGEST = 128;

    private ProviderNames() {}

    /** Only for a peer, which relays for others. */
    static String in(Xml authnRequest, Party peer) {
        return cut(authnRequest
                .attribute("ProviderName")
                .map(DisplayNames::plain)
                .filter(claimed -> !claimed.isEmpty())
                .orElse(peer.displayName()));
    }

    static String cut(String name) {
        return name.substring(0, name.offsetByCodePoints(0, Math.min(LONGEST, name.codePointCount(0, name.length()))));
    }
}
