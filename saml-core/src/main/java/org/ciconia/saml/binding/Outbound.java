package org.ciconia.saml.binding;

import java.util.Map;

/** A signed message, ready for the browser to carry. */
public sealed interface Outbound {
    record Post(String url, Map<String, String> fields) implements Outbound {}

    record Redirect(String url) implements Outbound {}
}
