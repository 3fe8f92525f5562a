package org.ciconia.registry.oidc;

import java.util.List;
import java.util.Map;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.oidc.metadata.ClientMetadata;
import org.ciconia.oidc.metadata.OidcMetadata;
import org.ciconia.oidc.metadata.ProviderMetadata;
import org.ciconia.registry.protocol.Description;
import org.ciconia.registry.protocol.Dossier;

record OidcDescription(OidcSupport oidc, OidcMetadata metadata) implements Description {
    @Override
    public List<String> entityIds() {
        return List.of(metadata.id());
    }

    @Override
    public Object substance() {
        return metadata.json();
    }

    @Override
    public Map<String, List<String>> parts() {
        return metadata.parts();
    }

    @Override
    public Dossier with(Definition definition, String namespace) {
        return definition.kind() == PartyKind.SP
                ? new ClientDossier(
                        new ClientMetadata(metadata.json()).party(definition, namespace, oidc.trust()),
                        metadata.json(),
                        oidc.ours())
                : new ProviderDossier(
                        new ProviderMetadata(metadata.json()).party(definition, namespace, oidc.trust()), oidc.ours());
    }
}
