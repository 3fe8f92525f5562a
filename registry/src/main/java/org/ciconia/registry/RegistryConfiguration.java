package org.ciconia.registry;

import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Parties;
import org.ciconia.registry.party.Registry;
import org.ciconia.registry.party.RegistrySettings;
import org.ciconia.registry.signin.OidcSettings;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.PartyTrust;
import org.ciconia.web.WebCore;
import org.ciconia.web.health.PartyMetrics;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Imported by a server whose parties can be changed while it runs: the registry, the admin API and the console. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@Import({WebCore.class, MetadataLoader.class})
@EnableConfigurationProperties({RegistrySettings.class, OidcSettings.class})
public class RegistryConfiguration {
    @Bean
    FetchSettings fetchSettings(RegistrySettings settings) {
        return settings.fetch();
    }

    @Bean
    PartyTrust partyTrust(
            List<PartyRule> rules,
            Vocabulary vocabulary,
            RegistrySettings settings,
            ServerSettings server,
            Clock clock) {
        return new PartyTrust(rules, vocabulary, settings.country(), server.demo(), settings.allowTestIdps(), clock);
    }

    @Bean
    Supplier<Parties> parties(Registry registry) {
        return registry::parties;
    }

    @Bean
    PartyMetrics trustMetrics(Registry registry) {
        return gauges -> registry.verdicts().forEach((peer, verdict) -> {
            gauges.set("ciconia.peer.trusted", peer, verdict.refusal() == null ? 1 : 0);
            gauges.set("ciconia.trust.sources.failing", peer, verdict.failures().size());
            if (verdict.until() != null) {
                gauges.set(
                        "ciconia.trust.expiry.timestamp.seconds",
                        peer,
                        verdict.until().getEpochSecond());
            }
        });
    }
}
