package org.ciconia.portal;

import java.io.IOException;
import java.time.Clock;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.portal.login.PortalLogin;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.session.SessionStore;
import org.ciconia.saml.binding.Freshness;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.profile.StorkProfile;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.request.RequestWriter;
import org.ciconia.saml.response.ResponseValidator;
import org.ciconia.saml.xml.XmlGate;
import org.ciconia.web.WebCore;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.Logins;
import org.ciconia.web.registry.PartyRule;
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
@Import(WebCore.class)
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
    PartyRule partyRule(Keys keys) {
        return party -> {
            party.signer(keys);
            Settings.check(
                    party.profile() instanceof StorkProfile,
                    "The portal's node " + party.name() + " must have the profile stork");
        };
    }

    @Bean
    Catalogue catalogue(PortalSettings portal, Vocabulary vocabulary) {
        return new Catalogue(portal.services().stream()
                .map(service -> service.offeredIn(portal.home(), vocabulary))
                .toList());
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
    RequestWriter requestWriter(Endpoints ours, Keys keys, Clock clock) {
        return new RequestWriter(ours, keys, clock);
    }

    @Bean
    ResponseValidator responseValidator(Endpoints ours, Keys keys, XmlGate gate, Freshness freshness) {
        return new ResponseValidator(ours, keys, gate, freshness);
    }

    @Bean
    MetadataWriter metadata(Endpoints ours, Keys keys, Clock clock) {
        return new MetadataWriter(ours, keys, clock);
    }
}
