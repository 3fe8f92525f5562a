package org.ciconia.saml.exchange;

import org.jspecify.annotations.Nullable;

/** Where and how a verified request is to be answered. */
public record ReplyTo(
        String party,
        String requestId,
        String consumerUrl,
        @Nullable String relayState,
        boolean levelAttribute,
        String nameIdFormat) {}
