package org.ciconia.registry.oidc;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.model.Attribute;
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
    public List<String> gainsOver(Dossier earlier) {
        if (!(earlier.party() instanceof RelyingParty before)) {
            return List.of();
        }
        List<String> gains = new ArrayList<>();
        List<Attribute> allowed = party.policy().release().allowedAttributes();
        List<Attribute> limit = before.policy().release().allowedAttributes();
        if (!limit.isEmpty() && (allowed.isEmpty() || !limit.containsAll(allowed))) {
            gains.add("get attributes beyond its present scope");
        }
        if (isPublic(party) && !isPublic(before)) {
            gains.add("redeem codes without proving who it is");
        }
        if (before.metadata().pushesRequests() && !party.metadata().pushesRequests()) {
            gains.add("begin a login without a pushed request");
        }
        return gains;
    }

    private static boolean isPublic(RelyingParty client) {
        return client.metadata().proof() instanceof RelyingParty.Proof.None;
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
