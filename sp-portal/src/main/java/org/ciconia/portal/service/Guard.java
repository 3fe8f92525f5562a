package org.ciconia.portal.service;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.ciconia.portal.session.Session;
import org.ciconia.portal.session.Sessions;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.csrf.CsrfTokenRequestAttributeHandler;

/** Lets a citizen into a service only at its level and with its attributes. Anyone else is sent to sign in. */
@Configuration(proxyBeanMethods = false)
class Guard {
    private final Catalogue catalogue;
    private final ServerSettings server;

    Guard(Catalogue catalogue, ServerSettings server) {
        this.catalogue = catalogue;
        this.server = server;
    }

    @Bean
    SecurityFilterChain filterChain(HttpSecurity http, Sessions sessions) {
        return http.securityContext(context -> context.securityContextRepository(sessions))
                .authorizeHttpRequests(requests -> requests.requestMatchers("/services/{id}/**")
                        .access((who, call) -> new AuthorizationDecision(
                                admits(call.getVariables().getOrDefault("id", ""), who.get())))
                        .anyRequest()
                        .permitAll())
                .exceptionHandling(handling -> handling.authenticationEntryPoint(
                                (request, response, cause) -> sendToSignIn(request, response))
                        .accessDeniedHandler((request, response, cause) -> {
                            if (cause instanceof CsrfException) {
                                response.sendError(HttpServletResponse.SC_FORBIDDEN);
                            } else {
                                sendToSignIn(request, response);
                            }
                        }))
                // An answer is a cross-site POST by design. Its signature and the browser's cookie protect it.
                .csrf(csrf -> csrf.csrfTokenRepository(csrfCookie())
                        // Pages are not compressed, so the token needs no mask, and unmasking throws on bad input.
                        .csrfTokenRequestHandler(new CsrfTokenRequestAttributeHandler())
                        // Anyone may begin a login, and signing out checks the token itself, to give a better answer.
                        .ignoringRequestMatchers(Endpoints.CONSUMER, "/step-up", SignOutController.PATH))
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                // web-core sets the headers for all servers.
                .headers(AbstractHttpConfigurer::disable)
                .build();
    }

    /** An unknown service is let through, to be answered with "not found". */
    private boolean admits(String serviceId, @Nullable Authentication who) {
        return catalogue
                .find(serviceId)
                .map(offer -> who != null
                        && who.getPrincipal() instanceof Session session
                        && offer.view(session).isPresent())
                .orElse(true);
    }

    private void sendToSignIn(HttpServletRequest request, HttpServletResponse response) {
        Browser browser = new Browser(server, request, response);
        // The language is not left in the link, where it would undo a later choice.
        String link = browser.hint(Pages.LANGUAGE).isEmpty() ? browser.path() : browser.pathWithout(Pages.LANGUAGE);
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader(HttpHeaders.LOCATION, SignInLink.to(link, browser));
    }

    private CookieCsrfTokenRepository csrfCookie() {
        CookieCsrfTokenRepository repository = new CookieCsrfTokenRepository();
        repository.setCookieName(Browser.cookieName(server, "csrf"));
        repository.setCookieCustomizer(cookie -> Browser.protect(server, cookie));
        return repository;
    }
}
