package org.ciconia.saml.metadata;

import java.util.List;

/**
 * What metadata says of the software behind a role. Each part is empty if it does not say.
 *
 * @param versions of the eIDAS protocol
 * @param application as {@code vendor:product:version}
 * @param signingMethods the URIs of the signature algorithms that it can check
 */
public record Capabilities(List<String> versions, String application, List<String> signingMethods) {
    /** Whether it is the European Commission's node, which has some habits of its own. */
    public boolean isEuNode() {
        // It has left out the vendor since version 2.7.
        return application.startsWith("eIDAS-ref:") || application.startsWith("CEF:eIDAS-ref:");
    }
}
