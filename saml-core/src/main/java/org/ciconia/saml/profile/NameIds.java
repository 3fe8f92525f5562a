package org.ciconia.saml.profile;

import java.util.List;

/** The formats of a NameID that Ciconia gives. */
public final class NameIds {
    public static final String PERSISTENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:persistent";

    public static final String TRANSIENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:transient";
    public static final String UNSPECIFIED = "urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified";

    public static final List<String> FORMATS = List.of(PERSISTENT, TRANSIENT, UNSPECIFIED);

    private NameIds() {}
}
