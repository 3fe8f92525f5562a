package org.ciconia.node.face.oidc;

import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.registry.party.Registry;
import org.springframework.stereotype.Component;

/** Finds an enabled client by its ID. A party of another protocol is a stranger here. */
@Component
record Clients(Registry registry) {

    Optional<RelyingParty> find(String clientId) {
        return registry.parties()
                .findByIssuer(clientId)
                .filter(RelyingParty.class::isInstance)
                .map(RelyingParty.class::cast);
    }

    RelyingParty require(String clientId) {
        return find(clientId)
                .orElseThrow(
                        () -> new Refusal(ErrorCode.ISSUER_UNKNOWN, "the client_id of an enabled client", clientId));
    }
}
