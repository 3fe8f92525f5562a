package org.ciconia.portal.gateway;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jwt.JWTClaimsSet;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.oidc.keys.TokenKeys;
import org.ciconia.portal.service.PortalService;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** The signed word that tells an application who is calling, and the keys that verify it. */
@Controller
final class IdentityTokens {
    static final String HEADER = "Ciconia-Identity";

    private static final Duration LIFETIME = Duration.ofMinutes(1);

    private final TokenKeys keys;
    private final ServerSettings server;
    private final Clock clock;

    IdentityTokens(Keys keys, Calls calls, ServerSettings server, Clock clock) {
        this.keys = new TokenKeys(keys);
        this.server = server;
        this.clock = clock;
        Settings.check(
                !calls.isInUse() || !this.keys.algorithms().isEmpty(),
                "A service with a url needs an RSA or P-256 key in ciconia.keys.signing");
    }

    /** @param citizen as this service may see them */
    String issue(PortalService offer, Identity citizen, Locale language) {
        long now = clock.instant().getEpochSecond();
        Map<String, List<String>> attributes = new LinkedHashMap<>();
        citizen.attributes().forEach((attribute, values) -> attributes.put(attribute.key(), values));
        JWTClaimsSet.Builder claims = new JWTClaimsSet.Builder()
                .issuer(server.url())
                .audience(offer.service().id())
                .subject(citizen.first(Attribute.IDENTIFIER).orElseThrow())
                .claim("iat", now)
                .claim("exp", now + LIFETIME.toSeconds())
                .claim("acr", citizen.levelUri())
                .claim("level", citizen.level().key())
                .claim("locale", language.toLanguageTag())
                .claim("attributes", attributes);
        Optional.ofNullable(citizen.authentication())
                .ifPresent(login -> claims.claim("auth_time", login.at().getEpochSecond()));
        // Each request is signed, and the curve costs a small part of what RSA does.
        return keys.sign(
                claims.build(),
                keys.algorithms().contains(JWSAlgorithm.ES256) ? JWSAlgorithm.ES256 : JWSAlgorithm.RS256);
    }

    @GetMapping("/.well-known/jwks.json")
    ResponseEntity<String> published() {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .body(keys.published().toString());
    }
}
