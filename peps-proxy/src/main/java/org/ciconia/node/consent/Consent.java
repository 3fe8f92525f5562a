package org.ciconia.node.consent;

import org.ciconia.saml.model.Authentication;
import org.ciconia.saml.model.Identity;

/** Which pages ask a citizen before their data crosses the border. */
public enum Consent {
    /** The kinds of data before signing in, and the values after. */
    BOTH,
    /** One page after signing in, with the values and the choice of optional ones. */
    MERGED,
    TYPES,
    VALUES,
    NONE;

    public boolean asksTypes() {
        return this == BOTH || this == TYPES;
    }

    public boolean asksValues() {
        return this != TYPES && this != NONE;
    }

    /** Nobody was asked about a representative before signing in, so those values are always shown. */
    public boolean asksValuesOf(Identity identity) {
        return asksValues() || (this == TYPES && identity.hasRepresentative());
    }

    /** For the answer to say that the citizen has agreed, if our pages asked them. */
    public Identity notedIn(Identity identity) {
        return this == NONE
                ? identity
                : identity.changing(authentication -> authentication.withConsent(Authentication.CONSENT_OBTAINED));
    }
}
