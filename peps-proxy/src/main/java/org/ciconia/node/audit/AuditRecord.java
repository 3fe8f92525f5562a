package org.ciconia.node.audit;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.ciconia.identity.crypto.Crypto.Hmac;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Refusal;

/** An event at its place in one instance's chain. */
public record AuditRecord(
        String instance,
        long seq,
        Instant at,
        @JsonUnwrapped AuditEvent what,
        String mac) {
    static AuditRecord after(Link previous, String instance, Instant at, AuditEvent what, Hmac key) {
        List<String> covered = new ArrayList<>(List.of(
                "record",
                previous.mac(),
                instance,
                String.valueOf(previous.seq() + 1),
                String.valueOf(at.toEpochMilli())));
        covered.addAll(what.fields());
        return new AuditRecord(instance, previous.seq() + 1, at.truncatedTo(ChronoUnit.MILLIS), what, key.hex(covered));
    }

    boolean follows(Link previous, Hmac key) {
        return equals(after(previous, instance, at, what, key));
    }

    Link link() {
        return new Link(seq, mac);
    }

    /**
     * Something that happened to a message or to the node. Nothing in it is about the citizen. What is not known is empty.
     *
     * @param event such as {@code request-in} or {@code party-changed}. The manual lists them.
     * @param reference the one that the citizen was shown
     */
    public record AuditEvent(
            String login,
            String event,
            String party,
            String entityId,
            String messageId,
            String sha256,
            String outcome,
            String reference) {
        static final String RESPONSE_OUT = "response-out";

        static AuditEvent received(String login, Inbound message) {
            return new AuditEvent(
                    login,
                    message.kind() + "-in",
                    message.senderName(),
                    message.verified() ? message.entityId() : "",
                    message.id(),
                    message.sha256(),
                    "received",
                    "");
        }

        static AuditEvent requestSent(String login, Party to, Outbound message) {
            return new AuditEvent(
                    login,
                    "request-out",
                    to.name(),
                    to.responderId().orElse(""),
                    message.id(),
                    message.sha256(),
                    "sent",
                    "");
        }

        static AuditEvent responseSent(String login, Party to, Outbound message, String outcome, String reference) {
            return new AuditEvent(
                    login,
                    RESPONSE_OUT,
                    to.name(),
                    to.requesterId().orElse(""),
                    message.id(),
                    message.sha256(),
                    outcome,
                    reference);
        }

        /** Nobody vouches for a refused message, so none of its text is kept. */
        static AuditEvent refused(Refusal refusal) {
            Refusal.Facts facts = refusal.facts();
            return new AuditEvent(
                    facts.login(),
                    "refused",
                    facts.sender(),
                    "",
                    "",
                    facts.sha256(),
                    refusal.error().code(),
                    refusal.reference());
        }

        static AuditEvent refusedMany(Refusal refusal, long count) {
            return new AuditEvent(
                    "",
                    "refused-many",
                    "",
                    "",
                    "",
                    "",
                    refusal.error().code() + ", " + count + " times",
                    refusal.reference());
        }

        /** What an administrator or the node itself did. */
        static AuditEvent action(String event, String party, String sha256, String outcome) {
            return new AuditEvent("", event, party, "", "", sha256, outcome, "");
        }

        List<String> fields() {
            return List.of(login, event, party, entityId, messageId, sha256, outcome, reference);
        }
    }

    /** A place in a chain: the number and the MAC of a record. */
    record Link(long seq, String mac) {
        static final Link BEFORE_FIRST = new Link(0, "");
    }
}
