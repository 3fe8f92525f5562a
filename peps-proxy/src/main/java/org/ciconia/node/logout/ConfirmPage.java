package org.ciconia.node.logout;

import java.util.Optional;
import org.ciconia.identity.party.Party;
import org.ciconia.web.page.Page;

/**
 * Asks whether to sign out.
 *
 * @param sealed the logout, which the form sends back
 * @param service the one that asks, if it is known
 */
public record ConfirmPage(String sealed, Optional<Party> service, Optional<Logout.Fault> fault) implements Page {
    @Override
    public String name() {
        return "logout";
    }

    @Override
    public Optional<String> path() {
        return Optional.of(LogoutFlow.pathOf(sealed));
    }
}
