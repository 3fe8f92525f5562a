package org.ciconia.mock.login;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.party.OwnMetadata;
import org.ciconia.saml.party.SamlParty;

/** The test IdPs that this server plays. */
public record MockIdps(List<MockIdp> all) implements OwnMetadata {
    public Optional<MockIdp> find(String name) {
        return all.stream().filter(idp -> idp.name().equalsIgnoreCase(name)).findFirst();
    }

    MockIdp of(String name) {
        return find(name).orElseThrow(() -> new Refusal(ErrorCode.PAGE_NOT_FOUND, "a mock IdP", name));
    }

    @Override
    public List<String> urlsFor(SamlParty party) {
        return all.stream().map(idp -> idp.metadata().endpoints().idpEntityId()).toList();
    }

    @Override
    public byte[] documentFor(SamlParty party) {
        return all.stream()
                .filter(idp -> idp.country().equals(party.country()))
                .findFirst()
                .orElse(all.get(0))
                .metadata()
                .document();
    }
}
