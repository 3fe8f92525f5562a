package org.ciconia.node;

import org.ciconia.fetch.FetchSettings;
import org.ciconia.fetch.Fetcher;
import org.ciconia.oidc.keys.PublishedKeys;
import org.ciconia.oidc.keys.TokenKeys;
import org.ciconia.oidc.party.ClientSecrets;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What the node's two sides share in OpenID Connect. */
@Configuration(proxyBeanMethods = false)
@Import({TokenKeys.class, ClientSecrets.class})
class OidcConfiguration {

    @Bean
    OidcEndpoints oidcEndpoints(ServerSettings server) {
        return new OidcEndpoints(server.url());
    }

    @Bean
    PublishedKeys publishedKeys(FetchSettings fetch) {
        return new PublishedKeys(new Fetcher(fetch.network()));
    }
}
