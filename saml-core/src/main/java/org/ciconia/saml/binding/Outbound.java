package org.ciconia.saml.binding;

import java.util.Map;

/** A signed message, ready for the browser to carry. */
public sealed interface Outbound {
    Stamp stamp();

    record Post(String url, Map<String, String> fields, Stamp stamp) implements Outbound {}

    record Redirect(String url, Stamp stamp) implements Outbound {}
}
