package org.ciconia.registry.oidc;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.oidc.metadata.ClientMetadata;
import org.ciconia.oidc.metadata.OidcMetadata;
import org.ciconia.oidc.metadata.ProviderMetadata;
import org.ciconia.registry.protocol.Description;
import org.ciconia.registry.protocol.Dossier;
import tools.jackson.databind.JsonNode;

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
    public Optional<JsonNode> ownDocument(boolean withSecret) {
        return Optional.of(metadata)
                .filter(ClientMetadata.class::isInstance)
                .map(client -> withSecret || !client.json().has("client_secret")
                        ? client.json().root()
                        : client.json().root().deepCopy().put("client_secret", Definition.HIDDEN));
    }

    @Override
    public Dossier with(Definition definition, String namespace) {
        return definition.kind() == PartyKind.SP
                ? new ClientDossier(
                        new ClientMetadata(metadata.json()).party(definition, namespace, oidc.trust()), oidc.ours())
                : new ProviderDossier(
                        new ProviderMetadata(metadata.json()).party(definition, namespace, oidc.trust()), oidc.ours());
    }
}
