package org.ciconia.node.logout;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A wish to sign out, in no protocol. It travels sealed in the browser's URL until it is carried out.
 *
 * @param id joins its audit records
 * @param browser the hash of the cookie of the only browser that may carry it out. This keeps another site from confirming it.
 * @param asker absent if no known service has asked
 * @param fault why the citizen will not be returned to the service, if its request was at fault
 */
public record Logout(
        String id,
        String browser,
        Instant until,
        @Nullable Asker asker,
        @Nullable Fault fault) {
    /**
     * The service that asks.
     *
     * @param requestId a hash of its ID, which is the same for all requests with the same proof
     * @param sha256 of its message
     * @param verified whether the request proves that it is the service's
     * @param subject a hash of the identifier of the citizen whom it means; absent if it names none that lasts
     * @param replyTo belongs to the face that took the request
     */
    public record Asker(
            String party,
            String requestId,
            String sha256,
            boolean verified,
            @Nullable String subject,
            JsonNode replyTo) {}

    public record Fault(String code, String reference) {}

    boolean isVerified() {
        return asker != null && asker.verified();
    }

    Logout in(String otherBrowser) {
        return new Logout(id, otherBrowser, until, asker, fault);
    }
}
