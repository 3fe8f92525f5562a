package org.ciconia.node.login;

import java.util.function.Supplier;
import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.exchange.ResponseWriter;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Login;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.page.Failures;
import org.ciconia.web.registry.Registry;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ends a login by answering its requester. The row goes first, so no login is answered twice. */
@Component
record Replies(LoginStore<NodeLogin> store, ResponseWriter writer, Registry registry) {
    Next succeed(Login<NodeLogin> login, Identity identity, Browser browser) {
        ReplyTo replyTo = login.state().replyTo();
        Party requester = registry.parties().named(replyTo.party());
        Need need = login.state().request().need();
        // Only profiles that always ask for an identifier use the subject.
        String subject = identity.first(need.subject()).orElse("");
        // Only now, after consent: a refusal any sooner would tell the requester who has signed in.
        replyTo.requireSubject(subject);
        store.finish(login);
        return new Next.Answer(
                requester,
                writer.success(requester, replyTo, need, subject, identity, browser.address()),
                login.state().responder(),
                null);
    }

    Next fail(Login<NodeLogin> login, Failure failure) {
        store.finish(login);
        return fail(login.state().replyTo(), login.state().responder(), failure);
    }

    Next fail(ReplyTo replyTo, @Nullable String responder, Failure failure) {
        Party requester = registry.parties().named(replyTo.party());
        return new Next.Answer(requester, writer.failure(requester, replyTo, failure), responder, failure);
    }

    /** Runs a step of a login. If a check in it fails, the requester is told. */
    Next orFail(Login<NodeLogin> login, Supplier<Next> step) {
        try {
            return step.get();
        } catch (Refusal refusal) {
            return fail(login, Failures.record(refusal));
        }
    }
}
