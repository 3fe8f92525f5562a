package org.ciconia.devkit.bench;

import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.common.CommandFailure;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Parties;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.request.RequestWriter;
import org.ciconia.saml.response.ResponseValidator;

/**
 * A service, or another country's node, that lives in this process. It believes an answer only after all of a node's own checks.
 *
 * @param broker the party that it asks
 */
public record PlayedService(SamlParty broker, LoginRequest request, RequestWriter asking, ResponseValidator believing) {
    private static final HttpBindings BINDINGS = new HttpBindings(Limits.DEFAULT);

    public PlayedService(Endpoints own, KeyRing keys, SamlParty broker, LoginRequest request, Clock clock) {
        this(
                broker,
                request,
                new RequestWriter(own, keys, clock),
                new ResponseValidator(own, keys, BINDINGS.gate(), SeenInMemory.freshness(clock)));
    }

    public Outbound ask() {
        return asking.ask(broker, request);
    }

    public boolean isAt(URI url) {
        return url.toString().equals(believing.ours().consumer());
    }

    /** Returns the citizen's identifier, once the answer has passed every check and names the right citizen. */
    public String accept(String samlResponse, String requestId, int citizen) {
        ResponseValidator.Answer<String> response = believing.validate(
                BINDINGS.readPost(Map.of("SAMLResponse", new String[] {samlResponse})),
                new Parties(List.of(broker)),
                id -> Optional.of(new ResponseValidator.Pending<>(id, "", requestId, broker.name(), request)));
        response.message().spendIn(believing.freshness().seen());
        Identity identity = response.identity().get();
        CommandFailure.unless(
                identity.without(List.of(Attribute.IDENTIFIER))
                        .attributes()
                        .equals(Counterparts.citizen(citizen).attributes()),
                "signed in as someone else");
        return identity.first(Attribute.IDENTIFIER).orElseThrow();
    }
}
