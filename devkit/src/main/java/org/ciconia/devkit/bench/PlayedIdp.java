package org.ciconia.devkit.bench;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.common.Loopback;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Parties;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.request.RequestValidator;
import org.ciconia.saml.response.ResponseWriter;

/**
 * An IdP, or a portal's node, that lives in this process. It checks each request, and vouches at once.
 *
 * @param requester the party that it answers
 */
public record PlayedIdp(SamlParty requester, RequestValidator hearing, ResponseWriter vouching) {
    private static final HttpBindings BINDINGS = new HttpBindings(Limits.DEFAULT);

    public PlayedIdp(Endpoints own, KeyRing keys, SamlParty requester, Clock clock) {
        this(
                requester,
                new RequestValidator(own, SeenInMemory.freshness(clock)),
                new ResponseWriter(own, keys, clock, Limits.DEFAULT));
    }

    public boolean isAt(URI url) {
        return url.toString().startsWith(hearing.ours().sso());
    }

    /** @param visit what the browser brings, by either binding */
    public Outbound answer(Visit visit, String subject, Identity citizen) {
        List<Map.Entry<String, String>> form = visit.form();
        SamlMessage message = form == null
                ? BINDINGS.readRedirect(requireNonNullElse(visit.url().getRawQuery(), ""))
                : BINDINGS.readPost(form.stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, field -> new String[] {field.getValue()})));
        RequestValidator.ValidRequest request = hearing.validate(message, new Parties(List.of(requester)));
        request.message().spendIn(hearing.freshness().seen());
        Requirements all =
                Counterparts.NEED.with(List.copyOf(citizen.attributes().keySet()), List.of());
        return vouching.success(requester, request.replyTo(), all, subject, citizen, Loopback.IPV4);
    }
}
