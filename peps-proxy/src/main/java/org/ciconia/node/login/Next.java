package org.ciconia.node.login;

import org.ciconia.saml.binding.Outbound;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.web.page.Page;
import org.ciconia.web.registry.Outcomes;
import org.jspecify.annotations.Nullable;

/** Where a step leaves the browser. */
sealed interface Next {
    record Show(Page page) implements Next {}

    /** To a page of ours by a GET, so that reloading it and coming back to it do no harm. */
    record Go(String path) implements Next {}

    record Ask(Party responder, Outbound message) implements Next {}

    /**
     * The end of a login.
     *
     * @param responder the party that was asked, if it came to that
     * @param failure absent for a success
     */
    record Answer(
            Party requester,
            Outbound message,
            @Nullable String responder,
            @Nullable Failure failure) implements Next {
        String outcome() {
            return failure == null ? Outcomes.SUCCESS : failure.problem().code();
        }
    }
}
