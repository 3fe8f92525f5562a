package org.ciconia.mock.login;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationErrorResponse;
import com.nimbusds.oauth2.sdk.AuthorizationSuccessResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.openid.connect.sdk.OIDCError;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.oidc.Authorization;
import org.ciconia.mock.oidc.Client;
import org.ciconia.mock.oidc.Grants;
import org.ciconia.mock.saml.Contexts;
import org.ciconia.mock.saml.Demands;
import org.ciconia.mock.saml.ReplyTo;
import org.ciconia.registry.party.Registry;
import org.ciconia.registry.party.Requesters;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.springframework.stereotype.Component;

/** The two ends of a login in OpenID Connect. The password form between them is the same as in SAML. */
@Component
record OpenIdLogins(Registry registry, Requesters requesters, Grants grants, Pages pages, Clock clock) {

    /** @throws Refusal unless the client and its redirect URI are registered */
    ReplyTo verify(Browser browser) {
        Client client = Client.withId(browser.field("client_id"), registry.parties());
        requesters.remember(client.party().requesterId(), browser);
        String redirectUri = client.requireRedirectUri(browser.field("redirect_uri"));
        pages.prefer(List.of(browser.field("ui_locales").split(" ")));
        String state = browser.field("state");
        return new ReplyTo(client.party().name(), "", redirectUri, state.isBlank() ? null : state);
    }

    MockLogin begin(MockIdp idp, ReplyTo replyTo, Browser browser) {
        Authorization asked = Authorization.of(browser.request().getParameterMap());
        Contexts contexts = new Contexts(Contexts.Comparison.EXACT, asked.levels());
        registry.parties()
                .named(replyTo.party())
                .policy()
                .permitted(new LoginRequest.Requirements(contexts.least(), List.of(), List.of()));
        return new MockLogin(idp.name(), replyTo, new Demands(contexts, Demands.NONE.nameIdFormat(), null), asked);
    }

    /** Returns the URL that takes a code to the client. */
    String success(MockIdp idp, MockLogin login, Citizen citizen) {
        Authorization asked = Objects.requireNonNull(login.openId());
        Contexts contexts = login.demands().contexts();
        String own = citizen.identity().levelUri();
        String acr = contexts.metBy(citizen.identity())
                .or(() -> Optional.of(own).filter(lower -> !asked.essential()))
                .orElseThrow(() -> new Refusal(ErrorCode.LEVEL_TOO_LOW, contexts, own));
        String code = grants.codeFor(new Grants.Grant(
                idp.provider().issuer(),
                asked,
                citizen.username(),
                acr,
                contexts.least(),
                clock.instant(),
                login.replyTo().consumerUrl()));
        ReplyTo replyTo = login.replyTo();
        return new AuthorizationSuccessResponse(
                        URI.create(replyTo.consumerUrl()),
                        new AuthorizationCode(code),
                        null,
                        State.parse(replyTo.relayState()),
                        new Issuer(idp.provider().issuer()),
                        ResponseMode.QUERY)
                .toURI()
                .toString();
    }

    String failure(MockIdp idp, ReplyTo replyTo, Refusal refusal) {
        ErrorObject error = switch (refusal.error()) {
            case LOGIN_CANCELLED -> OAuth2Error.ACCESS_DENIED;
            case LEVEL_TOO_LOW, LEVEL_NOT_ALLOWED -> OIDCError.UNMET_AUTHENTICATION_REQUIREMENTS;
            case PASSIVE_UNSUPPORTED -> OIDCError.LOGIN_REQUIRED;
            case RESPONSE_TYPE_UNSUPPORTED -> OAuth2Error.UNSUPPORTED_RESPONSE_TYPE;
            default -> OAuth2Error.INVALID_REQUEST;
        };
        return new AuthorizationErrorResponse(
                        URI.create(replyTo.consumerUrl()),
                        error.setDescription(refusal.error().code() + " (reference " + refusal.reference() + ")"),
                        State.parse(replyTo.relayState()),
                        new Issuer(idp.provider().issuer()),
                        ResponseMode.QUERY)
                .toURI()
                .toString();
    }
}
