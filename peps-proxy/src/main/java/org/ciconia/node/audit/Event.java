package org.ciconia.node.audit;

import java.util.List;
import java.util.Optional;
import org.ciconia.saml.binding.Stamp;
import org.ciconia.saml.metadata.IdpRole;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.web.login.Login;

/**
 * Something that happened to a message or to the node. Nothing in it is about the citizen. What is not known is empty.
 *
 * @param event such as {@code request-in} or {@code party-changed}. The manual lists them.
 * @param reference the one that the citizen was shown
 */
public record Event(
        String login,
        String event,
        String party,
        String entityId,
        String messageId,
        String sha256,
        String outcome,
        String reference) {
    public static Event received(Optional<Party> from, Stamp message) {
        return new Event(
                Login.currentId(),
                message.kind() + "-in",
                from.map(Party::name).orElse(""),
                from.map(party -> entityIdOf(party, message.kind().equals("request")))
                        .orElse(""),
                message.id(),
                message.sha256(),
                "received",
                "");
    }

    public static Event sent(Party to, Stamp message, String outcome, String reference) {
        return new Event(
                Login.currentId(),
                message.kind() + "-out",
                to.name(),
                entityIdOf(to, message.kind().equals("response")),
                message.id(),
                message.sha256(),
                outcome,
                reference);
    }

    /**
     * Nobody vouches for the message, so none of its text is kept.
     *
     * @param sender empty unless its signature was verified
     */
    public static Event refused(String sender, Optional<Stamp> message, Failure failure) {
        return new Event(
                Login.currentId(),
                "refused",
                sender,
                "",
                "",
                message.map(Stamp::sha256).orElse(""),
                failure.problem().code(),
                failure.reference());
    }

    public static Event refusedMany(Failure failure, long count) {
        return new Event(
                "",
                "refused-many",
                "",
                "",
                "",
                "",
                failure.problem().code() + ", " + count + " times",
                failure.reference());
    }

    /** What an administrator or the node itself did. */
    static Event action(String event, String party, String sha256, String outcome) {
        return new Event("", event, party, "", "", sha256, outcome, "");
    }

    List<String> fields() {
        return List.of(login, event, party, entityId, messageId, sha256, outcome, reference);
    }

    private static String entityIdOf(Party party, boolean asRequester) {
        return (asRequester
                        ? Optional.ofNullable(party.sp()).map(SpRole::entityId)
                        : Optional.ofNullable(party.idp()).map(IdpRole::entityId))
                .orElse("");
    }
}
