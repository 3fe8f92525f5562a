package org.ciconia.node;

import java.time.Clock;
import java.util.function.Supplier;
import org.ciconia.node.consent.Consent;
import org.ciconia.node.identifier.Identifiers;
import org.ciconia.node.login.NodeLogin;
import org.ciconia.node.login.Routes;
import org.ciconia.node.trust.TrustSettings;
import org.ciconia.saml.Limits;
import org.ciconia.saml.crypto.KeyRing;
import org.ciconia.saml.crypto.SecretFiles;
import org.ciconia.saml.exchange.Freshness;
import org.ciconia.saml.exchange.RequestChecks;
import org.ciconia.saml.exchange.RequestWriter;
import org.ciconia.saml.exchange.ResponseChecks;
import org.ciconia.saml.exchange.ResponseWriter;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.NodeFacts;
import org.ciconia.saml.xml.XmlGate;
import org.ciconia.web.WebCore;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.Logins;
import org.ciconia.web.registry.PartyRule;
import org.ciconia.web.registry.Registry;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** One country's node. */
@SpringBootApplication(proxyBeanMethods = false)
@Import(WebCore.class)
@EnableConfigurationProperties({NodeSettings.class, TrustSettings.class})
public class NodeApplication {
    public static void main(String[] args) {
        WebCore.run(NodeApplication.class, args, WebCore.MANAGED);
    }

    @Bean
    KeyRing keys(NodeSettings node) {
        return node.keys().load();
    }

    @Bean
    PartyRule partyRule(NodeSettings node, KeyRing keys) {
        return new NodePartyRule(node.home(), keys);
    }

    @Bean
    Supplier<NodeFacts> facts(NodeSettings node, Routes routes) {
        return () -> new NodeFacts(node.home(), routes.homeLevels(), node.operatorFacts());
    }

    @Bean
    Identifiers identifiers(NodeSettings node) {
        return new Identifiers(
                node.home(), SecretFiles.read(node.identifierSecret().toPath()));
    }

    @Bean
    LoginStore<NodeLogin> loginStore(Logins logins) {
        return logins.of(NodeLogin.class);
    }

    @Bean
    Consent consent(NodeSettings node) {
        return node.consent();
    }

    @Bean
    Routes routes(NodeSettings node, Registry registry) {
        return new Routes(node.home(), registry::parties);
    }

    @Bean
    RequestChecks requestChecks(Endpoints ours, Freshness freshness) {
        return new RequestChecks(ours, freshness);
    }

    @Bean
    ResponseChecks responseChecks(Endpoints ours, KeyRing keys, XmlGate gate, Freshness freshness) {
        return new ResponseChecks(ours, keys, gate, freshness);
    }

    @Bean
    RequestWriter requestWriter(Endpoints ours, KeyRing keys, Clock clock) {
        return new RequestWriter(ours, keys, clock);
    }

    @Bean
    ResponseWriter responseWriter(Endpoints ours, KeyRing keys, Clock clock, Limits limits) {
        return new ResponseWriter(ours, keys, clock, limits);
    }
}
