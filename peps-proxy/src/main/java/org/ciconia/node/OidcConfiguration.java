package org.ciconia.node;

import org.ciconia.fetch.FetchSettings;
import org.ciconia.fetch.Fetcher;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.SecretSettings;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.oidc.keys.PublishedKeys;
import org.ciconia.oidc.keys.TokenKeys;
import org.ciconia.oidc.metadata.OidcTrust;
import org.ciconia.oidc.party.ClientSecrets;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.registry.oidc.OidcSupport;
import org.ciconia.registry.party.RegistrySettings;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What the node's two sides share in OpenID Connect. */
@Configuration(proxyBeanMethods = false)
@Import({TokenKeys.class, ClientSecrets.class, OidcSupport.class})
class OidcConfiguration {

    @Bean
    OidcEndpoints oidcEndpoints(ServerSettings server) {
        return new OidcEndpoints(server.url());
    }

    @Bean
    OidcTrust oidcTrust(
            RegistrySettings registry,
            ServerSettings server,
            TokenKeys keys,
            Secrets secrets,
            NodePartyRule rule,
            Vocabulary vocabulary) {
        return new OidcTrust(
                new OidcTrust.Server(
                        registry.country(),
                        server.demo(),
                        registry.allowTestIdps(),
                        keys::algorithms,
                        new SecretSettings(secrets.identifier()),
                        rule::requireRightSideOfBorder),
                vocabulary);
    }

    @Bean
    PublishedKeys publishedKeys(FetchSettings fetch) {
        return new PublishedKeys(new Fetcher(fetch.network()));
    }
}
