package org.ciconia.node.face.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.AttributeRelease.Dialect;
import org.ciconia.identity.release.AttributeRelease.Representation;
import org.ciconia.node.login.Face;
import org.ciconia.oidc.claims.Claims;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.RelyingParty;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Serves those who ask in OpenID Connect. It answers with a code, for which the client collects the claims. */
@Component
record OidcFace(OidcEndpoints ours, Grants grants, JsonMapper json) implements Face {

    private static final Dialect DIALECT =
            new Dialect("oidc", (attribute, value) -> Optional.of(value), Representation.BRIEF);

    @Override
    public boolean serves(Party requester) {
        return requester instanceof RelyingParty;
    }

    @Override
    public Dialect dialect(Party requester, JsonNode replyTo) {
        return DIALECT;
    }

    @Override
    public boolean demandsConsent(JsonNode replyTo) {
        return requireNonNull(json.treeToValue(replyTo, ReplyTo.class).terms()).demandsConsent();
    }

    @Override
    public Delivery success(Party requester, JsonNode stored, Requirements asked, Identity identity, String address) {
        ReplyTo replyTo = addressOf(requester, stored);
        ReplyTo.Terms terms = requireNonNull(replyTo.terms());
        String subject = identity.first(asked.subject()).orElseThrow();
        Map<String, Object> idToken = Claims.of(identity, terms.idTokenClaims());
        idToken.put("sub", subject);
        idToken.put("acr", identity.levelUri());
        idToken.put("auth_time", requireNonNull(identity.authentication()).at().getEpochSecond());
        Optional.ofNullable(terms.nonce()).ifPresent(nonce -> idToken.put("nonce", nonce));
        Map<String, Object> userinfo = Claims.of(identity, terms.userinfoClaims());
        userinfo.put("sub", subject);
        String code = Crypto.randomToken();
        Grants.Grant grant = new Grants.Grant(
                requester.name(),
                requester.requesterId().orElseThrow(),
                replyTo.redirectUri(),
                terms.challenge(),
                terms.scope(),
                idToken,
                userinfo);
        return new Delivery(answer(replyTo, Map.of("code", code)), grants.keeping(code, grant));
    }

    @Override
    public Outbound failure(Party requester, JsonNode stored, Refusal refusal) {
        return answer(addressOf(requester, stored), OAuthErrors.of(refusal));
    }

    /** The operator may have taken the address off the client's list while the citizen was signing in. */
    private ReplyTo addressOf(Party requester, JsonNode stored) {
        ReplyTo replyTo = json.treeToValue(stored, ReplyTo.class);
        if (!((RelyingParty) requester).metadata().redirectUris().contains(replyTo.redirectUri())) {
            throw new Refusal(
                    ErrorCode.CONSUMER_URL_UNKNOWN, "a redirect URI that is still registered", replyTo.redirectUri());
        }
        return replyTo;
    }

    private Outbound answer(ReplyTo replyTo, Map<String, String> outcome) {
        Map<String, String> fields = new LinkedHashMap<>(outcome);
        Optional.ofNullable(replyTo.state()).ifPresent(state -> fields.put("state", state));
        fields.put("iss", ours.issuer());
        String query = fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        String uri = replyTo.redirectUri();
        return new Outbound(
                replyTo.byForm() ? uri : WebUrls.withQuery(uri, query),
                replyTo.byForm() ? fields : Map.of(),
                Crypto.randomXmlId(),
                Crypto.sha256Hex(query),
                null);
    }
}
