package org.ciconia.mock.saml;

import org.jspecify.annotations.Nullable;

/** Where a verified request is to be answered. */
public record ReplyTo(
        String party,
        String requestId,
        String consumerUrl,
        @Nullable String relayState) {}
