package org.ciconia.node.face.saml;

import jakarta.servlet.http.HttpServletRequest;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.AttributeRelease.Dialect;
import org.ciconia.node.login.Face;
import org.ciconia.node.login.LoginController;
import org.ciconia.registry.party.Registry;
import org.ciconia.registry.party.Requesters;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.request.RequestValidator;
import org.ciconia.saml.request.RequestValidator.ValidRequest;
import org.ciconia.saml.response.ResponseWriter;
import org.ciconia.web.admission.Admission;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Direct;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Serves those who ask in SAML: STORK, eIDAS or plain. */
@Component
record SamlFace(ResponseWriter writer, JsonMapper json) implements Face {
    /** Takes AuthnRequests. */
    @Controller
    record SingleSignOnService(
            Admission admission,
            HttpBindings bindings,
            RequestValidator validator,
            Registry registry,
            Requesters requesters,
            LoginController login,
            JsonMapper json) {
        @Direct
        @RequestMapping(
                path = Endpoints.SSO,
                method = {RequestMethod.GET, RequestMethod.POST})
        ResponseEntity<String> receive(Browser browser) {
            HttpServletRequest http = browser.request();
            return login.begin(browser, () -> {
                admission.admit(http);
                SamlMessage message = bindings.read(http.getMethod(), http.getQueryString(), http::getParameterMap);
                requesters.remember(message.claimedIssuer(), browser);
                String country = countryBeside(message, browser);
                ValidRequest request = validator.validate(message, registry.parties());
                return login.flow()
                        .begin(
                                request.message(),
                                json.valueToTree(request.replyTo()),
                                request.content(),
                                country,
                                browser);
            });
        }

        private static String countryBeside(SamlMessage message, Browser browser) {
            try {
                return browser.field("country");
            } catch (Refusal refusal) {
                throw refusal.about("", "", message.sha256());
            }
        }
    }

    @Override
    public boolean serves(Party requester) {
        return requester instanceof SamlParty;
    }

    @Override
    public Dialect dialect(Party requester, JsonNode replyTo) {
        return SamlParty.of(requester).dialect(read(replyTo));
    }

    @Override
    public Delivery success(Party requester, JsonNode replyTo, Requirements asked, Identity identity, String address) {
        // A requester that asked for no identifier gets a transient NameID or STORK's placeholder.
        String subject = identity.first(asked.subject()).orElse("");
        return new Delivery(writer.success(SamlParty.of(requester), read(replyTo), asked, subject, identity, address));
    }

    @Override
    public Outbound failure(Party requester, JsonNode replyTo, Refusal refusal) {
        return writer.failure(SamlParty.of(requester), read(replyTo), refusal);
    }

    /** A login that an earlier release stored has fewer flags, and the others are off. */
    private ReplyTo read(JsonNode replyTo) {
        return json.readerFor(ReplyTo.class)
                .without(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .readValue(replyTo);
    }
}
