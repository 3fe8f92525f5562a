package org.ciconia.saml.logout;

import java.time.Clock;
import java.util.Optional;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.logout.LogoutValidator.InReplyTo;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.LogoutService;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** Writes and signs logout messages. Each method gives none if the party's current metadata has no SingleLogoutService. */
public record LogoutWriter(Endpoints ours, Keys keys, Clock clock) {
    private static final String BY_USER = "urn:oasis:names:tc:SAML:2.0:logout:user";

    public Optional<Outbound> ask(SamlParty idp, SamlSession session) {
        return usable(idp.asIdp().logout(), idp).map(service -> {
            Xml request = SamlMessage.create(Ns.SAMLP, "LogoutRequest", ours.spEntityId(), clock.instant())
                    .set("Reason", BY_USER);
            session.writeTo(request);
            return send(request, service.binding(), service.url(), null, idp);
        });
    }

    public Optional<Outbound> answerService(SamlParty service, InReplyTo request, boolean complete) {
        return usable(service.asSp().logout(), service)
                .map(to -> answer(ours.idpEntityId(), service, to, request, complete));
    }

    /** It is always partial, because we do not tell the services that the IdP's session has signed in to. */
    public Optional<Outbound> answerIdp(SamlParty idp, InReplyTo request) {
        return usable(idp.asIdp().logout(), idp).map(to -> answer(ours.spEntityId(), idp, to, request, false));
    }

    private Optional<LogoutService> usable(@Nullable LogoutService service, SamlParty party) {
        return Optional.ofNullable(service)
                .filter(any ->
                        party.validUntil().filter(clock.instant()::isAfter).isEmpty());
    }

    private Outbound answer(String issuer, SamlParty party, LogoutService to, InReplyTo request, boolean complete) {
        Xml response = SamlMessage.create(Ns.SAMLP, "LogoutResponse", issuer, clock.instant())
                .set("InResponseTo", request.requestId());
        new Status(Status.SUCCESS, complete ? null : Status.PARTIAL_LOGOUT, "").writeTo(response);
        return send(response, to.binding(), to.responseUrl(), request.relayState(), party);
    }

    private Outbound send(Xml message, Binding binding, String url, @Nullable String relayState, SamlParty party) {
        message.set("Destination", url);
        Outbound sent = binding == Binding.POST
                ? HttpBindings.post(message, url, relayState, party.signer(keys))
                : HttpBindings.redirect(message, url, relayState, party.signer(keys));
        // Only Ciconia's servers read our parameter for the language, and none of them gets a logout message.
        return new Outbound(sent.url(), sent.fields(), sent.id(), sent.sha256(), null);
    }
}
