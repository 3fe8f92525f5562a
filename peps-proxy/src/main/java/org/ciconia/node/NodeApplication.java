package org.ciconia.node;

import java.io.IOException;
import java.time.Clock;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Parties;
import org.ciconia.node.audit.AuditSettings;
import org.ciconia.node.backup.Maintenance;
import org.ciconia.node.consent.Consent;
import org.ciconia.node.identifier.Identifiers;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.node.login.LoginState;
import org.ciconia.node.login.Routes;
import org.ciconia.node.trust.TrustSettings;
import org.ciconia.registry.RegistryConfiguration;
import org.ciconia.registry.party.Registry;
import org.ciconia.saml.binding.Freshness;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.logout.LogoutValidator;
import org.ciconia.saml.logout.LogoutWriter;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.NodeFacts;
import org.ciconia.saml.request.RequestValidator;
import org.ciconia.saml.request.RequestWriter;
import org.ciconia.saml.response.ResponseValidator;
import org.ciconia.saml.response.ResponseWriter;
import org.ciconia.web.WebCore;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.Logins;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** One country's node. */
@SpringBootApplication(proxyBeanMethods = false)
@Import({
    RegistryConfiguration.class,
    RequestValidator.class,
    RequestWriter.class,
    ResponseWriter.class,
    LogoutValidator.class,
    LogoutWriter.class
})
@EnableConfigurationProperties({NodeSettings.class, TrustSettings.class, AuditSettings.class})
public class NodeApplication {
    public static void main(String[] args) throws IOException {
        if (Maintenance.isAskedBy(args)) {
            System.exit(Maintenance.run(args, System.out, System.err));
        }
        WebCore.run(NodeApplication.class, args);
    }

    @Bean
    Keys keys(NodeSettings node) {
        return node.keys().load();
    }

    @Bean
    Supplier<NodeFacts> facts(NodeSettings node, Routes routes, Vocabulary vocabulary) {
        return () -> new NodeFacts(node.home(), routes.homeLevels(), node.operatorFacts(), vocabulary);
    }

    @Bean
    Secrets secrets(NodeSettings node, AuditSettings audit, JdbcClient db) {
        Secrets secrets = Secrets.read(node.identifierSecret(), audit.secret());
        secrets.begin(db);
        return secrets;
    }

    @Bean
    Identifiers identifiers(NodeSettings node, Secrets secrets) {
        return new Identifiers(node.home(), secrets.identifier());
    }

    @Bean
    LoginStore<LoginState> loginStore(Logins logins) {
        return logins.of(LoginState.class);
    }

    @Bean
    Consent consent(NodeSettings node, JsonMapper json, Clock clock) {
        return new Consent(node.consent(), json, clock);
    }

    @Bean
    Routes routes(NodeSettings node, Registry registry, Clock clock) {
        return new Routes(node.home(), registry::parties, clock);
    }

    @Bean
    Supplier<Parties> enabledParties(Registry registry) {
        return registry::parties;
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
}
