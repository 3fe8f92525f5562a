package org.ciconia.saml.exchange;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import org.ciconia.saml.Limits;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.binding.Outbound;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.crypto.Keys;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** Asks another party for a login. */
public record RequestWriter(Endpoints ours, Keys keys, Clock clock) {
    /** A request on its way, and the ID that its answer must quote. */
    public record Sent(String id, Outbound message) {}

    /** No RelayState is needed: InResponseTo finds the login again, and it is signed. */
    public Sent ask(Party responder, LoginRequest request) {
        return ask(responder, request, Crypto.randomXmlId(), null);
    }

    public Sent ask(Party responder, LoginRequest request, String id, @Nullable String relayState) {
        // Its answer would be refused, so the citizen is spared the journey.
        new Times(clock, Limits.DEFAULT)
                .requireCurrentMetadata(responder.name(), responder.asIdp().validUntil());
        Map<Binding, String> offered = responder.asIdp().sso();
        Binding preferred = responder.profile().preferredBinding();
        Binding binding = offered.containsKey(preferred)
                ? preferred
                : offered.keySet().iterator().next();
        String url = requireNonNull(offered.get(binding));

        Xml xml = Messages.create(Ns.SAMLP, "AuthnRequest", ours.spEntityId(), clock.instant())
                .set("ID", id)
                .set("Destination", url)
                .set("AssertionConsumerServiceURL", ours.consumer())
                .set("ProtocolBinding", Binding.POST.uri())
                .set("ForceAuthn", "true")
                .set("IsPassive", "false");
        responder.profile().writeRequest(xml, request);
        Optional.ofNullable(request.demands().proxyCount())
                .ifPresent(count -> xml.child(Ns.SAMLP, "Scoping")
                        .orElseGet(() -> xml.add(Ns.SAMLP, "Scoping"))
                        .set("ProxyCount", count.toString()));
        return new Sent(id, binding.send(xml, url, relayState, responder.signer(keys)));
    }
}
