package org.ciconia.web.admin;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.web.admission.Capacity;
import org.ciconia.web.listen.Listeners;
import org.ciconia.web.settings.ListenSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.FilterChainProxy;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.access.intercept.RequestMatcherDelegatingAuthorizationManager;
import org.springframework.security.web.authentication.AuthenticationFilter;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfTokenRequestAttributeHandler;
import org.springframework.security.web.csrf.DefaultCsrfToken;
import org.springframework.security.web.firewall.DefaultHttpFirewall;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Spring Security's filters for the admin port. Beside health and signing in, nothing passes without a token or a session.
 * The chain is listed by hand, so that no body is read before its sender is known, and no citizen's request enters it.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 5)
public final class AdminPort extends OncePerRequestFilter {
    public static final String SIGN_IN = "/sign-in";
    public static final String SIGN_IN_BY_OIDC = "/sign-in/oidc";
    public static final String OIDC_CALLBACK = "/sign-in/oidc/callback";
    public static final String SIGN_OUT = "/sign-out";

    private static final RequestMatcher OPEN =
            paths("/health", "/health/live", "/health/ready", SIGN_IN, SIGN_IN_BY_OIDC, OIDC_CALLBACK);
    private static final RequestMatcher METRICS = paths("/metrics");
    private static final RequestMatcher READS = request -> request.getMethod().matches("GET|HEAD");
    private static final String LAPSED = "session-lapsed";
    private static final int MOST_BYTES_WHEN_OPEN = 4096;

    private final Object largeBodies = new Object();
    private final int port;
    private final AdminErrors errors;
    private final FilterChainProxy security;

    /** The browser sessions of a server that has a console. */
    public interface Sessions {
        Optional<Staff> of(HttpServletRequest request);

        /**
         * Whoever sends a form that is worth keeping, after their session has run out. Such a request gets no {@link Actor}, so it
         * can change nothing.
         */
        Optional<Staff> lapsed(HttpServletRequest request);
    }

    AdminPort(ListenSettings listen, Tokens tokens, Optional<Sessions> sessions, AdminErrors errors) {
        this.port = listen.adminPort();
        this.errors = errors;
        this.security = new FilterChainProxy(new DefaultSecurityFilterChain(
                AnyRequestMatcher.INSTANCE,
                authentication(tokens, sessions),
                authorization(),
                this::limitBody,
                csrf(),
                AdminPort::nameActor));
        // The rules compare whole paths, so an odd spelling needs a token like any other path.
        security.setFirewall(new DefaultHttpFirewall());
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getLocalPort() != port;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            security.doFilter(request, response, chain);
        } catch (AccessDeniedException e) {
            errors.answer(new InvalidInput("admin-needed", "A viewer cannot change anything."), request, response);
        } catch (InvalidParameterException | InvalidInput | DataAccessException e) {
            errors.answer(e, request, response);
        }
    }

    private static Filter authentication(Tokens tokens, Optional<Sessions> sessions) {
        AuthenticationFilter filter = new AuthenticationFilter((AuthenticationManager) known -> known, request -> {
            String header = request.getHeader(HttpHeaders.AUTHORIZATION);
            Optional<String> bearer = Optional.ofNullable(header)
                    .filter(text -> text.regionMatches(true, 0, "Bearer ", 0, 7))
                    .map(text -> text.substring(7).strip());
            if (METRICS.matches(request) && bearer.filter(tokens::readsMetrics).isPresent()) {
                return new PreAuthenticatedAuthenticationToken("metrics", "", List.of());
            }
            Optional<Staff> found =
                    header == null ? sessions.flatMap(open -> open.of(request)) : bearer.flatMap(tokens::authenticate);
            if (header == null && found.isEmpty()) {
                found = sessions.flatMap(open -> open.lapsed(request));
                found.ifPresent(staff -> request.setAttribute(LAPSED, true));
            }
            found.ifPresent(staff -> request.setAttribute(Staff.ATTRIBUTE, staff));
            return found.map(staff -> new PreAuthenticatedAuthenticationToken(
                            staff, "", AuthorityUtils.createAuthorityList(staff.admin() ? "admin" : "viewer")))
                    .orElse(null);
        });
        // Health must answer without asking the database, whatever credentials come with the request.
        filter.setRequestMatcher(request -> !OPEN.matches(request));
        filter.setSuccessHandler((request, response, known) -> {});
        filter.setFailureHandler((request, response, cause) -> {
            throw new InvalidInput(
                    "token-needed",
                    request.getHeader(HttpHeaders.AUTHORIZATION) == null
                            ? "Send the admin token as a bearer token, or sign in."
                            : "This token is unknown or revoked, or may not read this.");
        });
        return filter;
    }

    private static Filter authorization() {
        return new AuthorizationFilter(RequestMatcherDelegatingAuthorizationManager.builder()
                .requestMatchers(OPEN)
                .permitAll()
                .requestMatchers(READS, paths(SIGN_OUT))
                .authenticated()
                .anyRequest()
                .hasAuthority("admin")
                .build());
    }

    private void limitBody(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        boolean known = request.getAttribute(Staff.ATTRIBUTE) != null;
        int most = known ? Listeners.ADMIN_BODY_BYTES : MOST_BYTES_WHEN_OPEN;
        if (((HttpServletRequest) request).getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
            throw new InvalidInput("length-needed", "Send a Content-Length.");
        }
        if (request.getContentLengthLong() > most) {
            throw new InvalidInput(
                    "message-too-large",
                    "A request may have at most " + most + " bytes"
                            + (known ? ", and metadata at most 256 MiB." : "."));
        }
        // A large body may take much memory, so such requests take turns.
        synchronized (request.getContentLengthLong() > Capacity.SMALL_BODY_BYTES ? largeBodies : request) {
            chain.doFilter(request, response);
        }
    }

    /** A bearer token is not sent by a browser on its own, so only a session's forms need a CSRF token. */
    private static Filter csrf() {
        CsrfFilter filter = new CsrfFilter(new FormTokens());
        filter.setRequireCsrfProtectionMatcher(request ->
                !READS.matches(request) && !staffOf(request).formToken().isEmpty());
        filter.setRequestHandler(new CsrfTokenRequestAttributeHandler());
        filter.setAccessDeniedHandler((request, response, cause) -> {
            throw new InvalidInput(
                    "form-invalid",
                    "This page is from an earlier sign-in. Go back and copy what you have typed, then open the page anew.");
        });
        return filter;
    }

    /** A script's body is JSON whatever its content type says, so only a browser's is read as a form. */
    private static void nameActor(ServletRequest any, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (any instanceof HttpServletRequest request && !READS.matches(request) && any.getAttribute(LAPSED) == null) {
            boolean confirmed = staffOf(request).formToken().isEmpty()
                    ? List.of(Objects.toString(request.getQueryString(), "").split("&"))
                            .contains("confirm=true")
                    : "true".equals(request.getParameter("confirm"));
            request.setAttribute(Actor.ATTRIBUTE, new Actor(staffOf(request).name(), confirmed));
        }
        chain.doFilter(any, response);
    }

    private static Staff staffOf(HttpServletRequest request) {
        return request.getAttribute(Staff.ATTRIBUTE) instanceof Staff staff ? staff : Staff.NOBODY;
    }

    private static RequestMatcher paths(String... paths) {
        return request -> List.of(paths).contains(request.getRequestURI());
    }

    /** Each session gets its CSRF token when it is opened, and keeps it. */
    private static final class FormTokens implements CsrfTokenRepository {
        @Override
        public CsrfToken loadToken(HttpServletRequest request) {
            return new DefaultCsrfToken(
                    "formToken", "formToken", staffOf(request).formToken());
        }

        @Override
        public CsrfToken generateToken(HttpServletRequest request) {
            return loadToken(request);
        }

        @Override
        public void saveToken(@Nullable CsrfToken token, HttpServletRequest request, HttpServletResponse response) {}
    }
}
