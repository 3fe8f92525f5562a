package org.ciconia.registry;

import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
import org.ciconia.saml.trust.Verdict;
import org.ciconia.web.WebCore;
import org.ciconia.web.admin.PartyGauge;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Imported by a server whose parties can be changed while it runs: the registry, the admin API and the console. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@Import(WebCore.class)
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
    MetadataLoader metadataLoader(FetchSettings settings, PartyTrust trust) {
        return new MetadataLoader(settings, trust);
    }

    @Bean
    Supplier<Parties> parties(Registry registry) {
        return registry::parties;
    }

    @Bean
    PartyGauge peerTrusted(Registry registry) {
        return byVerdict("ciconia.peer.trusted", registry, verdict -> verdict.refusal() == null ? 1L : 0L);
    }

    @Bean
    PartyGauge trustExpiry(Registry registry) {
        return byVerdict(
                "ciconia.trust.expiry.timestamp.seconds",
                registry,
                verdict -> verdict.until() == null ? null : verdict.until().getEpochSecond());
    }

    @Bean
    PartyGauge trustSourcesFailing(Registry registry) {
        return byVerdict("ciconia.trust.sources.failing", registry, verdict ->
                (long) verdict.failures().size());
    }

    private static PartyGauge byVerdict(String name, Registry registry, Function<Verdict, @Nullable Long> value) {
        return new PartyGauge(name, () -> {
            Map<String, Long> values = new HashMap<>();
            registry.verdicts().forEach((peer, verdict) -> values.compute(peer, (key, none) -> value.apply(verdict)));
            return values;
        });
    }
}
