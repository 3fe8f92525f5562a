package org.ciconia.mock;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy.ReleasePolicy;
import org.ciconia.mock.citizen.CitizenFile;
import org.ciconia.mock.citizen.Citizens;
import org.ciconia.mock.login.MockIdp;
import org.ciconia.mock.login.MockIdps;
import org.ciconia.mock.login.MockLogin;
import org.ciconia.mock.saml.Bindings;
import org.ciconia.mock.wallet.WalletSettings;
import org.ciconia.registry.RegistryConfiguration;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.web.WebCore;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.Logins;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** National identity providers for testing. Anyone can sign in as anyone. */
@SpringBootApplication(proxyBeanMethods = false)
@Import(RegistryConfiguration.class)
@EnableConfigurationProperties(MockSettings.class)
public class MockIdpApplication {
    public static void main(String[] args) throws IOException {
        WebCore.run(MockIdpApplication.class, args);
    }

    @Bean
    LoginStore<MockLogin> loginStore(Logins logins) {
        return logins.of(MockLogin.class);
    }

    @Bean
    Bindings bindings(Limits limits, LoggingSystem logging) {
        // These libraries log the sender's own text. Our log line reports the same failure without it.
        List.of("org.opensaml", "net.shibboleth").forEach(name -> logging.setLogLevel(name, LogLevel.OFF));
        return new Bindings(limits);
    }

    @Bean
    PartyRule partyRule(MockSettings mock) {
        List<Keys> keys = mock.idps().stream().map(idp -> idp.keys().load()).toList();
        return party -> {
            keys.forEach(party::signer);
            Settings.check(
                    party.kind() == PartyKind.SP && party.profile().name().equals("saml"),
                    "The mock's party " + party.name() + " must be an sp with the profile saml");
            ReleasePolicy terms = party.policy().release();
            Settings.check(
                    terms.leastLevel() == Level.MINIMAL
                            && terms.requiredAttributes().isEmpty()
                            && party.samlPolicy().nameIdFormat() == null
                            && !party.hasOwnAttributeNames(),
                    "The mock goes by the request and sends all that it holds, so " + party.name()
                            + " can have no preset, attributes, least-level, required-attributes or name-id-format. Register it at a node to try those");
        };
    }

    @Bean
    Citizens citizens(MockSettings mock) {
        return new Citizens(CitizenFile.read(mock.citizens().toPath()));
    }

    @Bean
    @Nullable
    WalletSettings walletSettings(MockSettings mock) {
        return mock.wallet();
    }

    @Bean
    MockIdps idps(
            MockSettings mock, ServerSettings server, Citizens citizens, Clock clock, Limits limits, ReplayCache seen) {
        return new MockIdps(mock.idps().stream()
                .map(idp -> MockIdp.of(
                        idp.name(),
                        Country.of(idp.country()),
                        server.url(),
                        idp.keys().load(),
                        citizens.all(),
                        clock,
                        limits,
                        seen))
                .toList());
    }
}
