package org.ciconia.mock.oidc;

import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;

/**
 * A node as a client. Whoever has registered a node's SAML metadata has registered this too: its ID is the node's public URL, its
 * redirect URIs are the node's own, and it proves itself with the signing keys in that metadata.
 */
public record Client(SamlParty party, String id) {

    public static Client withId(String id, Parties parties) {
        return find(id, parties)
                .orElseThrow(() ->
                        new Refusal(ErrorCode.ISSUER_UNKNOWN, "the public URL of a registered node as client_id", id));
    }

    static Optional<Client> find(String id, Parties parties) {
        return parties.findByIssuer(id + Endpoints.SP_METADATA).map(party -> new Client(SamlParty.of(party), id));
    }

    /** A node has one callback that providers share, and may have one below it for each provider. */
    public String requireRedirectUri(String uri) {
        String shared = id + "/oidc/callback";
        if (!uri.matches(Pattern.quote(shared) + "(/[0-9a-f]{16})?")) {
            Refusal.unlessEqual(ErrorCode.CONSUMER_URL_UNKNOWN, shared, uri);
        }
        return uri;
    }

    public String logoutUri() {
        return id + "/oidc/logged-out";
    }

    List<PublicKey> keys() {
        return party.signingCertificates().map(X509Certificate::getPublicKey).toList();
    }
}
