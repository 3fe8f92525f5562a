package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.util.List;

/**
 * What metadata says of a party that asks us.
 *
 * @param consumers its HTTP-POST consumers, the default first
 */
public record SpRole(
        String entityId,
        List<X509Certificate> signing,
        List<X509Certificate> encryption,
        List<Consumer> consumers,
        List<Requested> requested) {
    public record Consumer(String index, String url) {}

    public record Requested(String name, boolean required) {}
}
