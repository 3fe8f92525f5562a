package org.ciconia.node;

import java.time.Clock;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.registry.party.RegistrySettings;
import org.ciconia.registry.wallet.WalletSupport;
import org.ciconia.wallet.metadata.SchemeTrust;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Lets the node's registry take wallet schemes. */
@Configuration(proxyBeanMethods = false)
@Import(WalletSupport.class)
class WalletSchemeConfiguration {
    @Bean
    SchemeTrust schemeTrust(
            RegistrySettings registry,
            ServerSettings server,
            Keys keys,
            NodePartyRule rule,
            Vocabulary vocabulary,
            Clock clock) {
        return new SchemeTrust(
                new SchemeTrust.Server(
                        registry.country(),
                        server.demo(),
                        registry.allowTestIdps(),
                        keys,
                        rule::requireRightSideOfBorder),
                vocabulary,
                clock);
    }
}
