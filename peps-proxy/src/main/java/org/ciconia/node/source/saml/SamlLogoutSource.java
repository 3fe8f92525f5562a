package org.ciconia.node.source.saml;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.function.Predicate;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Party;
import org.ciconia.node.logout.LogoutController;
import org.ciconia.node.logout.LogoutSource;
import org.ciconia.registry.party.Registry;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.logout.LogoutValidator;
import org.ciconia.saml.logout.LogoutValidator.ValidLogout;
import org.ciconia.saml.logout.LogoutWriter;
import org.ciconia.saml.logout.SamlSession;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.web.login.Onward;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Single logout with national IdPs that speak SAML. */
@Component
record SamlLogoutSource(LogoutWriter writer, JsonMapper json) implements LogoutSource {
    /** Takes their LogoutResponses, and their own LogoutRequests. */
    @Controller
    record SingleLogoutService(
            HttpBindings bindings,
            LogoutValidator validator,
            LogoutWriter writer,
            Registry registry,
            LogoutController logout,
            JsonMapper json) {
        @RequestMapping(
                path = Endpoints.SP_LOGOUT,
                method = {RequestMethod.GET, RequestMethod.POST})
        ResponseEntity<String> receive(Browser browser) {
            if (browser.fields("SAMLResponse").isEmpty()) {
                return logout.follow(endedAtIdp(browser));
            }
            return logout.follow(logout.flow()
                    .receive(
                            (idp, requestId) -> validator.response(messageOf(browser), SamlParty.of(idp), requestId),
                            browser));
        }

        private Onward endedAtIdp(Browser browser) {
            ValidLogout request = validator.requestOfIdp(messageOf(browser), registry.parties());
            return logout.flow()
                    .endedAt(
                            request.message(),
                            request.session().map(this::covering).orElse(null),
                            writer.answerIdp(SamlParty.of(request.message().sender()), request.replyTo())
                                    .orElse(null),
                            browser);
        }

        private Predicate<JsonNode> covering(SamlSession named) {
            return held -> named.covers(json.treeToValue(held, SamlSession.class));
        }

        private SamlMessage messageOf(Browser browser) {
            HttpServletRequest http = browser.request();
            return bindings.read(http.getMethod(), http.getQueryString(), http::getParameterMap);
        }
    }

    @Override
    public boolean keepsSessionAt(Party responder) {
        return responder instanceof SamlParty saml
                && saml.isNationalIdp()
                && !saml.profile().forcesLogin();
    }

    @Override
    public Optional<Outbound> ask(Party idp, @Nullable JsonNode session) {
        return Optional.ofNullable(session)
                .filter(held -> held.has("nameId"))
                .flatMap(held -> writer.ask(SamlParty.of(idp), json.treeToValue(held, SamlSession.class)));
    }
}
