package org.ciconia.registry.oidc;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.party.Protocol;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.registry.protocol.Dossier;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import tools.jackson.databind.json.JsonMapper;

record ClientDossier(RelyingParty party, OidcEndpoints ours) implements Dossier {
    @Override
    public String profile() {
        return Protocol.OIDC.key();
    }

    @Override
    public Introduction introduction() {
        Map<String, String> values = new LinkedHashMap<>();
        values.put("issuer", ours.issuer());
        values.put("client_id", party.metadata().clientId());
        return new Introduction(List.of(ours.url(OidcEndpoints.DISCOVERY)), values);
    }

    @Override
    public ResponseEntity<byte[]> ourMetadata() {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .body(JsonMapper.shared()
                        .writerWithDefaultPrettyPrinter()
                        .writeValueAsBytes(introduction().values()));
    }
}
