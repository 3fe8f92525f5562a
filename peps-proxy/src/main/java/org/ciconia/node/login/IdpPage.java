package org.ciconia.node.login;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.party.Party;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Page;

/** The choice between our country's IdPs. */
public record IdpPage(Login<?> login, Optional<String> path, List<Party> idps) implements Page {
    @Override
    public String name() {
        return "idp";
    }
}
