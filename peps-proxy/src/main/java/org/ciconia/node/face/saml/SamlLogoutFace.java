package org.ciconia.node.face.saml;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Party;
import org.ciconia.node.logout.LogoutController;
import org.ciconia.node.logout.LogoutFace;
import org.ciconia.registry.party.Registry;
import org.ciconia.registry.party.Requesters;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.logout.LogoutValidator;
import org.ciconia.saml.logout.LogoutValidator.InReplyTo;
import org.ciconia.saml.logout.LogoutValidator.ValidLogout;
import org.ciconia.saml.logout.LogoutWriter;
import org.ciconia.saml.logout.SamlSession;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.web.page.Browser;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Single logout for plain SAML services. */
@Component
record SamlLogoutFace(LogoutWriter writer, JsonMapper json) implements LogoutFace {
    /** Takes their LogoutRequests. */
    @Controller
    record SingleLogoutService(
            HttpBindings bindings,
            LogoutValidator validator,
            Registry registry,
            Requesters requesters,
            LogoutController logout,
            JsonMapper json) {
        @RequestMapping(
                path = Endpoints.IDP_LOGOUT,
                method = {RequestMethod.GET, RequestMethod.POST})
        ResponseEntity<String> receive(Browser browser) {
            HttpServletRequest http = browser.request();
            return logout.begin(browser, () -> {
                SamlMessage message = bindings.read(http.getMethod(), http.getQueryString(), http::getParameterMap);
                requesters.remember(message.claimedIssuer(), browser);
                ValidLogout request = validator.requestOfService(message, registry.parties());
                String subject =
                        request.session().flatMap(SamlSession::lastingName).orElse(null);
                return logout.flow().begin(request.message(), json.valueToTree(request.replyTo()), subject, browser);
            });
        }
    }

    @Override
    public boolean serves(Party requester) {
        return requester instanceof SamlParty saml && saml.hasLogout();
    }

    @Override
    public Optional<Outbound> answer(Party requester, JsonNode replyTo, boolean complete) {
        return writer.answerService(SamlParty.of(requester), json.treeToValue(replyTo, InReplyTo.class), complete);
    }
}
