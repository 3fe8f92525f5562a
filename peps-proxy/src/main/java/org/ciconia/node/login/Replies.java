package org.ciconia.node.login;

import java.util.function.Supplier;
import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.exchange.ResponseWriter;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Login;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.page.Failures;
import org.ciconia.web.registry.Outcomes;
import org.ciconia.web.registry.Registry;
import org.springframework.stereotype.Component;

/** Ends a login by answering its requester. The row goes first, so no login is answered twice. */
@Component
record Replies(LoginStore<NodeLogin> store, ResponseWriter writer, Registry registry, Tally tally) {
    Next succeed(Login<NodeLogin> login, Identity identity, Browser browser) {
        store.finish(login);
        tally.count(login.state(), Outcomes.SUCCESS);
        ReplyTo replyTo = login.state().replyTo();
        Need need = login.state().request().need();
        // Only profiles that always ask for an identifier use the subject.
        String subject = identity.first(need.subject()).orElse("");
        return new Next.Send(writer.success(
                registry.parties().named(replyTo.party()), replyTo, need, subject, identity, browser.address()));
    }

    Next fail(Login<NodeLogin> login, Failure failure) {
        store.finish(login);
        tally.count(login.state(), failure.problem().code());
        return tell(login.state().replyTo(), failure);
    }

    Next fail(ReplyTo replyTo, Failure failure) {
        tally.count(replyTo, failure.problem().code());
        return tell(replyTo, failure);
    }

    private Next tell(ReplyTo replyTo, Failure failure) {
        return new Next.Send(writer.failure(registry.parties().named(replyTo.party()), replyTo, failure));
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
