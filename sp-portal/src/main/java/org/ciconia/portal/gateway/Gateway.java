package org.ciconia.portal.gateway;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.catalina.connector.ClientAbortException;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.service.SignInLink;
import org.ciconia.portal.session.Sessions;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.page.WayBack;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.servlet.filter.OrderedFilter;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lets a citizen through to an application, at its level and with its attributes. It runs just before Spring Security, whose
 * firewall refuses methods and paths that applications use.
 */
@Component
@Order(OrderedFilter.REQUEST_WRAPPER_FILTER_MAX_ORDER - 101)
final class Gateway extends OncePerRequestFilter {
    private static final Set<String> READING = Set.of("GET", "HEAD");

    private final ServerSettings server;
    private final Calls calls;
    private final Sessions sessions;
    private final Passes passes;
    private final IdentityTokens tokens;
    private final Relays relays;
    private final Pages pages;
    private final HandlerExceptionResolver problemPages;

    Gateway(
            ServerSettings server,
            Calls calls,
            Sessions sessions,
            Passes passes,
            IdentityTokens tokens,
            Relays relays,
            Pages pages,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problemPages) {
        this.server = server;
        this.calls = calls;
        this.sessions = sessions;
        this.passes = passes;
        this.tokens = tokens;
        this.relays = relays;
        this.pages = pages;
        this.problemPages = problemPages;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Call call = calls.of(request).orElse(null);
        if (call == null) {
            chain.doFilter(request, response);
            return;
        }
        Browser browser = new Browser(server, request, response);
        try {
            serve(call, browser);
        } catch (RuntimeException e) {
            showProblem(e, call, browser);
        }
    }

    private void serve(Call call, Browser browser) throws IOException {
        if (call.climbs()) {
            throw new Refusal(ErrorCode.PAGE_NOT_FOUND, "a path without dot segments", "one with them");
        } else if (!call.atOwnHost()
                && (call.path().isEmpty() || call.application().ownOrigin() != null)) {
            redirect(browser, HttpServletResponse.SC_TEMPORARY_REDIRECT, call.publicUrl());
        } else if (call.atOwnHost() && call.path().equals(Passes.ENTRANCE)) {
            redirect(browser, HttpServletResponse.SC_SEE_OTHER, passes.redeem(call, browser));
        } else {
            requireOwnOrigin(call, browser.request());
            admit(call, browser);
        }
    }

    private void admit(Call call, Browser browser) throws IOException {
        Optional<Sessions.Handle> session =
                call.atOwnHost() ? passes.sessionOf(call, browser) : sessions.handleOf(browser);
        Supplier<Optional<Identity>> admitted =
                () -> session.flatMap(sessions::find).flatMap(call.offer()::view);
        Identity citizen = admitted.get().orElse(null);
        if (citizen == null) {
            sendToSignIn(call, browser);
            return;
        }
        String token = tokens.issue(call.offer(), citizen, pages.language(browser));
        relays.pass(call, browser, token, () -> admitted.get().isPresent());
    }

    /** An application acts on the cookie alone, and a browser sends that from every host of the same site. */
    private static void requireOwnOrigin(Call call, HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        boolean own = site == null
                ? origin == null || origin.equalsIgnoreCase(call.origin())
                : site.equals("same-origin") || site.equals("none");
        if (!own && !READING.contains(request.getMethod())) {
            throw new Refusal(ErrorCode.ORIGIN_WRONG, "a request from " + call.origin(), "one from another origin");
        }
    }

    private void sendToSignIn(Call call, Browser browser) throws IOException {
        HttpServletResponse response = browser.response();
        boolean reading = READING.contains(browser.request().getMethod());
        if (isPerson(browser) && reading) {
            String link = wayBack(call, browser);
            redirect(
                    browser,
                    HttpServletResponse.SC_SEE_OTHER,
                    call.atOwnHost() ? passes.applyAtPortal(link, browser) : SignInLink.to(link, browser));
            return;
        }
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Ciconia realm=\"" + call.base() + "/\"");
        if (isPerson(browser)) {
            // A redirect would lose the form. This page keeps it for a reload.
            throw new Refusal(ErrorCode.SESSION_ENDED, "a session that is enough for the service", null);
        }
        response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        JsonMapper.shared()
                .writeValue(
                        response.getOutputStream(), Map.of("error", "sign-in-required", "signIn", call.base() + "/"));
    }

    /** Whether the answer is for a window. A client too old to say so is judged by what it accepts. */
    private static boolean isPerson(Browser browser) {
        HttpServletRequest request = browser.request();
        return Optional.ofNullable(request.getHeader("Sec-Fetch-Mode"))
                .map("navigate"::equals)
                .orElseGet(() -> request.getHeader("X-Requested-With") == null
                        && String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).contains(MediaType.TEXT_HTML_VALUE));
    }

    /** The page that was asked for, or the application's first page if no link can repeat the request. */
    private static String wayBack(Call call, Browser browser) {
        return READING.contains(browser.request().getMethod())
                        && !call.climbs()
                        && !call.path().equals(Passes.ENTRANCE)
                        && Catalogue.isLink(call.link())
                ? call.link()
                : call.offer().path() + "/";
    }

    private void showProblem(RuntimeException problem, Call call, Browser browser) throws IOException {
        if (browser.response().isCommitted()) {
            throw new ClientAbortException(problem);
        }
        // On a service's own host, the page's style still comes from the portal.
        URI portal = server.publicUrl();
        browser.response()
                .setHeader(
                        ResponseHeaders.POLICY,
                        browser.response()
                                .getHeader(ResponseHeaders.POLICY)
                                .replace("'self'", "'self' " + portal.getScheme() + "://" + portal.getRawAuthority()));
        browser.request().setAttribute(WayBack.FROM, wayBack(call, browser));
        problemPages.resolveException(browser.request(), browser.response(), null, problem);
    }

    private static void redirect(Browser browser, int status, String url) {
        browser.response().setStatus(status);
        browser.response().setHeader(HttpHeaders.LOCATION, url);
    }
}
