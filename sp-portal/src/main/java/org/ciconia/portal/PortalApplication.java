package org.ciconia.portal;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.portal.login.PortalLogin;
import org.ciconia.portal.node.TrustedNode;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.session.SessionStore;
import org.ciconia.saml.binding.Freshness;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.profile.StorkProfile;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.request.RequestWriter;
import org.ciconia.saml.response.ResponseValidator;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.PartyTrust;
import org.ciconia.web.WebCore;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.Logins;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** The citizen's portal. */
@SpringBootApplication(proxyBeanMethods = false, exclude = UserDetailsServiceAutoConfiguration.class)
@Import({WebCore.class, RequestWriter.class})
@EnableConfigurationProperties(PortalSettings.class)
public class PortalApplication {
    public static void main(String[] args) throws IOException {
        WebCore.run(PortalApplication.class, args);
    }

    @Bean
    Keys keys(PortalSettings portal) {
        return portal.keys().load();
    }

    @Bean
    TrustedNode node(
            PortalSettings portal,
            ServerSettings server,
            Vocabulary vocabulary,
            Keys keys,
            JdbcClient db,
            Clock clock) {
        PartyRule rule = party -> {
            party.signer(keys);
            Settings.check(
                    party.profile() instanceof StorkProfile,
                    "The portal's node " + party.name() + " must have the profile stork");
        };
        PartyTrust trust = new PartyTrust(
                List.of(rule), vocabulary, portal.country(), server.demo(), portal.allowTestIdps(), clock);
        return new TrustedNode(portal.node(), new MetadataLoader(portal.fetch(), trust), db);
    }

    @Bean
    Catalogue catalogue(PortalSettings portal, Vocabulary vocabulary, ServerSettings server) {
        return new Catalogue(portal.services().stream()
                .map(service -> service.offeredIn(portal.home(), vocabulary, server))
                .toList());
    }

    @Bean
    FetchSettings fetch(PortalSettings portal) {
        return portal.fetch();
    }

    @Bean
    SessionStore sessionStore(JdbcClient db, JsonMapper json, Clock clock, PortalSettings portal) {
        return new SessionStore(db, json, clock, portal.sessionLifetime());
    }

    @Bean
    LoginStore<PortalLogin> loginStore(Logins logins) {
        return logins.of(PortalLogin.class);
    }

    @Bean
    Endpoints endpoints(ServerSettings server) {
        return new Endpoints(server.url());
    }

    @Bean
    HttpBindings bindings(Limits limits) {
        return new HttpBindings(limits);
    }

    @Bean
    Freshness freshness(Clock clock, Limits limits, ReplayCache seen) {
        return new Freshness(clock, limits, seen);
    }

    @Bean
    ResponseValidator responseValidator(Endpoints ours, Keys keys, HttpBindings bindings, Freshness freshness) {
        return new ResponseValidator(ours, keys, bindings.gate(), freshness);
    }

    @Bean
    MetadataWriter metadata(Endpoints ours, Keys keys, Clock clock) {
        return new MetadataWriter(ours, keys, clock);
    }
}
