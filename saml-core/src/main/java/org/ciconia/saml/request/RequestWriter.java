package org.ciconia.saml.request;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.saml.binding.Freshness.Times;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** Asks another party for a login. */
public record RequestWriter(Endpoints ours, Keys keys, Clock clock) {

    /** It sends no RelayState, because the answer's InResponseTo finds the login again and is signed. */
    public Outbound ask(SamlParty responder, LoginRequest request) {
        return ask(responder, request, Crypto.randomXmlId(), null);
    }

    public Outbound ask(SamlParty responder, LoginRequest request, String id, @Nullable String relayState) {
        // With expired metadata the answer would be refused, so the citizen is stopped before signing in.
        new Times(clock, Limits.DEFAULT)
                .requireCurrentMetadata(responder.name(), responder.asIdp().validUntil());
        Map<Binding, String> offered = responder.asIdp().sso();
        Binding preferred = responder.profile().preferredBinding();
        Binding binding = offered.containsKey(preferred)
                ? preferred
                : offered.keySet().iterator().next();
        String url = requireNonNull(offered.get(binding));

        Xml xml = SamlMessage.create(Ns.SAMLP, "AuthnRequest", ours.spEntityId(), clock.instant())
                .set("ID", id)
                .set("Destination", url)
                .set("AssertionConsumerServiceURL", ours.consumer())
                .set("ProtocolBinding", Binding.POST.uri())
                .set("ForceAuthn", "true")
                .set("IsPassive", "false");
        responder.profile().writeRequest(xml, request.withRequirements(responder.askable(request.requirements())));
        Optional.ofNullable(request.demands().proxyCount())
                .ifPresent(count -> xml.child(Ns.SAMLP, "Scoping")
                        .orElseGet(() -> xml.add(Ns.SAMLP, "Scoping"))
                        .set("ProxyCount", count.toString()));
        Signer signer = responder.signer(keys);
        return binding == Binding.POST
                ? HttpBindings.post(xml, url, relayState, signer)
                : HttpBindings.redirect(xml, url, relayState, signer);
    }
}
