package org.ciconia.node.logout;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.party.Party;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;

/**
 * Says what has ended and what has not.
 *
 * @param ended the IdPs that have confirmed the end of their session
 * @param open those that may still keep one
 * @param service the one to which the citizen can go on
 */
public record LoggedOutPage(List<Idp> ended, List<Idp> open, Optional<Party> service) implements Page {
    /** An IdP may have been disabled since the login, so it is no {@link Party}. */
    public record Idp(String name, String displayName) {
        public String in(View view) {
            return view.named("party." + name, displayName);
        }
    }

    @Override
    public String name() {
        return "loggedout";
    }

    @Override
    public String title(View view) {
        return view.text(open.isEmpty() ? "loggedout.title" : "loggedout.title-partly");
    }

    @Override
    public Optional<String> path() {
        return Optional.of(LogoutFlow.DONE);
    }
}
