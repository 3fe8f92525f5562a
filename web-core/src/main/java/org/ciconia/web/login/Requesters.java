package org.ciconia.web.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import org.ciconia.saml.party.Party;
import org.ciconia.web.WebCore;
import org.ciconia.web.look.LookSettings;
import org.ciconia.web.page.WayBack;
import org.ciconia.web.registry.Registry;
import org.springframework.stereotype.Component;

/** For a server that others ask: the way back leads to whoever last sent this browser. */
@Component
@org.springframework.context.annotation.Profile(WebCore.MANAGED)
public record Requesters(Registry registry, Cookies cookies, LookSettings look) implements WayBack {
    /** Even a request that will be refused shows where its citizen belongs. */
    public void remember(Optional<String> claimedIssuer, HttpServletRequest request, HttpServletResponse response) {
        claimedIssuer.flatMap(registry.parties()::findByIssuer).ifPresent(party -> {
            request.setAttribute(FROM, party.name());
            cookies.write(response, FROM, party.name());
        });
    }

    @Override
    public String from(HttpServletRequest request) {
        return Optional.ofNullable((String) request.getAttribute(FROM))
                .or(() -> Inputs.hint(request, FROM))
                .or(() -> cookies.read(request, FROM))
                .flatMap(registry.parties()::findRequester)
                .map(Party::name)
                .orElse("");
    }

    @Override
    public Optional<String> url(String from) {
        return registry.parties()
                .findRequester(from)
                .map(Party::startUrl)
                .or(() -> Optional.ofNullable(look.homeUrl()));
    }
}
