package org.ciconia.node.login;

import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.login.Onward;
import org.ciconia.web.login.TakenSteps.Stay;
import org.ciconia.web.page.Page;
import org.jspecify.annotations.Nullable;

/** What a step of a login has decided: how the stored login changes, and where the browser goes. */
public sealed interface Step {
    /** Shows a page, and changes nothing. */
    record Show(Page page) implements Step {}

    /**
     * Waits for the citizen to answer a question.
     *
     * @param path of the page. The browser fetches it by a GET, so that reloading it and coming back to it do no harm.
     */
    record AskCitizen(Login<LoginState> login, String path) implements Step {}

    /**
     * Waits for an IdP or a peer.
     *
     * @param path of the page on which the citizen waits; absent if the browser carries the request away
     */
    record AskSource(
            Login<LoginState> login,
            Party responder,
            Source.Asking request,
            @Nullable String path) implements Step {}

    /**
     * Ends the login.
     *
     * @param login absent if the request was refused before a login began
     * @param refusal absent for a success
     */
    record Answer(
            @Nullable Login<LoginState> login,
            Party requester,
            Face.Delivery response,
            @Nullable Refusal refusal) implements Step {}

    /** Answers a request that proves no sender, and stores nothing. */
    record TurnAway(Outbound response) implements Step {}

    default Stay stay() {
        if (this instanceof AskCitizen ask && ask.login().state().values() != null) {
            return Stay.LASTING;
        }
        return this instanceof Answer ? Stay.LAST : Stay.BRIEF;
    }

    default Onward onward() {
        if (this instanceof TurnAway away) {
            return Onward.unkept(away.response());
        }
        if (this instanceof Show show) {
            return Onward.toPage(show.page().path().orElseThrow());
        }
        if (this instanceof AskCitizen ask) {
            return Onward.toPage(ask.path());
        }
        if (this instanceof AskSource ask) {
            String path = ask.path();
            return path == null ? Onward.with(ask.request().message()) : Onward.toPage(path);
        }
        return Onward.with(((Answer) this).response().message());
    }
}
