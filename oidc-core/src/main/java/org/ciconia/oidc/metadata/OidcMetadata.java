package org.ciconia.oidc.metadata;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.Finding;

/** What a client or a provider says of itself. */
public sealed interface OidcMetadata permits ClientMetadata, ProviderMetadata {
    static OidcMetadata of(PartyKind kind, JsonDocument json) {
        return kind == PartyKind.SP ? new ClientMetadata(json) : new ProviderMetadata(json);
    }

    JsonDocument json();

    /** Its client ID or its issuer. */
    String id();

    /** What is wrong with it, with these settings. The methods below are only for metadata in which this finds no error. */
    List<Finding> findings(Definition settings, OidcTrust trust);

    /** What is stored of it. */
    byte[] toKeep();

    /** What a history names when it changes, by subject. */
    Map<String, List<String>> parts();

    /** Where citizens' browsers go. */
    List<String> endpoints();

    Optional<URI> keysUrl();

    Party party(Definition settings, String namespace, OidcTrust trust);
}
