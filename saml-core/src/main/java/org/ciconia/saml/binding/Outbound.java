package org.ciconia.saml.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;

/** A signed message, ready for the browser to carry. */
public sealed interface Outbound {
    Stamp stamp();

    /** With a parameter beside the message. No signature covers it. */
    default Outbound with(String name, String value) {
        if (this instanceof Post post) {
            Map<String, String> fields = new LinkedHashMap<>(post.fields());
            fields.put(name, value);
            return new Post(post.url(), fields, stamp());
        }
        return new Redirect(((Redirect) this).url() + "&" + name + "=" + URLEncoder.encode(value, UTF_8), stamp());
    }

    record Post(String url, Map<String, String> fields, Stamp stamp) implements Outbound {}

    record Redirect(String url, Stamp stamp) implements Outbound {}
}
