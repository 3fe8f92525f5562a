package org.ciconia.registry.oidc;

import com.nimbusds.openid.connect.sdk.SubjectType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.party.Protocol;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.OpenIdProvider;
import org.ciconia.registry.protocol.Dossier;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import tools.jackson.databind.json.JsonMapper;

record ProviderDossier(OpenIdProvider party, OidcEndpoints ours) implements Dossier {
    @Override
    public String profile() {
        return Protocol.OIDC.key();
    }

    @Override
    public Optional<String> redirectUri() {
        return Optional.of(ours.url(party.callbackPath()));
    }

    @Override
    public String subjectSource() {
        return subjectSourceBeside(this);
    }

    @Override
    public String subjectSourceBeside(Dossier other) {
        // A provider that makes pairwise subjects may make them from the client ID.
        boolean byClient = subject().equals("sub")
                && other instanceof ProviderDossier version
                && !clientId().equals(version.clientId())
                && (mayBePairwise() || version.mayBePairwise());
        return "the claim " + subject() + (byClient ? " as it is given to the client " + clientId() : "")
                + party.mapping().rules().stream()
                        .filter(rule -> rule.attribute().isIdentifier())
                        .map(rule -> " and " + rule.name())
                        .sorted()
                        .collect(Collectors.joining());
    }

    @Override
    public List<Mapped> mapping() {
        return Stream.of(
                        Stream.of(new Mapped("subject", subject(), Attribute.IDENTIFIER.key())),
                        party.mapping().rules().stream().map(Mapped::of),
                        party.mapping().contexts().stream().map(Mapped::of))
                .flatMap(some -> some)
                .toList();
    }

    @Override
    public Introduction introduction() {
        Map<String, String> values = new LinkedHashMap<>();
        values.put("client_id", clientId());
        values.put("redirect_uri", ours.url(party.callbackPath()));
        values.put("post_logout_redirect_uri", ours.url(OidcEndpoints.LOGOUT_CALLBACK));
        if (party.account().secret() == null) {
            values.put("token_endpoint_auth_method", "private_key_jwt");
            values.put("jwks_uri", ours.url(OidcEndpoints.KEYS));
        }
        return new Introduction(List.of(), values);
    }

    /** By RFC 7591, which has lists of addresses. */
    @Override
    public ResponseEntity<byte[]> ourMetadata() {
        Map<String, Object> client = new LinkedHashMap<>();
        introduction().values().forEach((name, value) -> {
            boolean listed = name.endsWith("redirect_uri");
            client.put(listed ? name + "s" : name, listed ? List.of(value) : value);
        });
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .body(JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(client));
    }

    private boolean mayBePairwise() {
        return party.metadata().getSubjectTypes().contains(SubjectType.PAIRWISE);
    }

    private String subject() {
        return party.mapping().subjectClaim();
    }

    private String clientId() {
        return Objects.requireNonNullElse(party.account().clientId(), ours.issuer());
    }
}
