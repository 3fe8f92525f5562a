package org.ciconia.identity.message;

import java.time.Instant;
import java.util.Map;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** A message of any protocol, as far as the login and the audit trail need to know it. */
public sealed interface Message {
    String id();

    /** The hash of its content, byte for byte as it travels. */
    String sha256();

    /**
     * One of ours, signed and ready for the browser to carry.
     *
     * @param fields the form that the browser posts; empty if it is redirected to the URL
     * @param languageParameter tells the receiver the citizen's language; absent if it must get no further parameter
     */
    record Outbound(
            String url,
            Map<String, String> fields,
            String id,
            String sha256,
            @Nullable String languageParameter) implements Message {

        public Outbound(String url, Map<String, String> fields, String id, String sha256) {
            this(url, fields, id, sha256, "lang");
        }
    }

    /**
     * One that has passed its checks.
     *
     * @param kind {@code request} or {@code response}
     * @param verified whether a signature proves who sent it. Some parties may send some messages unsigned.
     * @param singleUse the IDs that it uses up, each with the time until which it must be remembered
     */
    record Inbound(
            String kind,
            Party sender,
            boolean verified,
            String entityId,
            String id,
            String sha256,
            Map<String, Instant> singleUse)
            implements Message {
        /** Marks the IDs as used, inside the step's transaction. If several copies arrive at once, only one succeeds. */
        public void spendIn(ReplayCache cache) {
            singleUse.forEach((used, until) -> cache.spend(
                    entityId,
                    used,
                    until,
                    () -> new Refusal(ErrorCode.MESSAGE_REPLAYED, "a new " + kind, used + " again")));
        }

        /** Empty unless the sender is verified. */
        public String senderName() {
            return verified ? sender.name() : "";
        }
    }
}
