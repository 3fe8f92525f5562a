package org.ciconia.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseCookie.ResponseCookieBuilder;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * The browser behind one request: the fields that it sent, and its cookies. A controller gets one by naming it as a parameter. A
 * browser is known by a cookie and never by its address, which may change between hops.
 */
public record Browser(ServerSettings server, HttpServletRequest request, HttpServletResponse response) {
    private static final String COOKIE = "browser";

    /** The hash of this browser's cookie, which is set now if it has none. */
    public String recognise() {
        return Crypto.sha256Hex(cookie(COOKIE).orElseGet(() -> {
            String token = Crypto.randomToken();
            setCrossSiteCookie(COOKIE, token);
            return token;
        }));
    }

    public boolean hasCookie() {
        return cookie(COOKIE).isPresent();
    }

    public void requireIs(String hash) {
        String token = cookie(COOKIE)
                .orElseThrow(() -> new Refusal(ErrorCode.COOKIE_MISSING, "the cookie set when the login began", null));
        if (!Crypto.sha256Hex(token).equals(hash)) {
            throw new Refusal(ErrorCode.BROWSER_WRONG, "the browser that began the login", "another");
        }
    }

    public String address() {
        return request.getRemoteAddr();
    }

    public String field(String name) {
        return field(request, name);
    }

    /** Empty if it was not sent. A repeated one is refused, because two readers could each pick a different copy. */
    public static String field(HttpServletRequest request, String name) {
        String[] found = requireNonNullElse(request.getParameterValues(name), new String[] {""});
        if (found.length > 1) {
            throw new Refusal(ErrorCode.PARAMETER_REPEATED, "one " + name, found.length);
        }
        return found[0];
    }

    public List<String> fields(String name) {
        return List.of(requireNonNullElse(request.getParameterValues(name), new String[0]));
    }

    /** For a parameter that only steers a page, which must be shown even if the request is unreadable. */
    public Optional<String> hint(String name) {
        try {
            return Optional.ofNullable(request.getParameter(name));
        } catch (InvalidParameterException e) {
            return Optional.empty();
        }
    }

    public Optional<String> cookie(String purpose) {
        return cookie(server, request, purpose);
    }

    public static Optional<String> cookie(ServerSettings server, HttpServletRequest request, String purpose) {
        String name = cookieName(server, purpose);
        return Stream.ofNullable(request.getCookies())
                .flatMap(Arrays::stream)
                .filter(cookie ->
                        cookie.getName().equals(name) && !cookie.getValue().isEmpty())
                .map(Cookie::getValue)
                .findFirst();
    }

    /** A login's own cookies must come along with each answer, and that is a POST from another site. */
    public void setCrossSiteCookie(String purpose, String value) {
        send(cookieOf(purpose, value).sameSite(server.isHttps() ? "None" : "Lax"));
    }

    public void setCookie(String purpose, String value) {
        send(cookieOf(purpose, value));
    }

    public void clearCookie(String purpose) {
        send(cookieOf(purpose, "").maxAge(0));
    }

    public static String cookieName(ServerSettings server, String purpose) {
        return (server.isHttps() ? "__Host-" : "") + server.name() + "-" + purpose;
    }

    public static ResponseCookieBuilder protect(ServerSettings server, ResponseCookieBuilder cookie) {
        return cookie.path("/").httpOnly(true).secure(server.isHttps()).sameSite("Lax");
    }

    private ResponseCookieBuilder cookieOf(String purpose, String value) {
        return protect(server, ResponseCookie.from(cookieName(server, purpose), value));
    }

    private void send(ResponseCookieBuilder cookie) {
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.build().toString());
    }

    @Component
    record Resolver(ServerSettings server) implements HandlerMethodArgumentResolver, WebMvcConfigurer {
        @Override
        public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
            resolvers.add(this);
        }

        @Override
        public boolean supportsParameter(MethodParameter parameter) {
            return parameter.getParameterType() == Browser.class;
        }

        @Override
        public Browser resolveArgument(
                MethodParameter parameter,
                @Nullable ModelAndViewContainer model,
                NativeWebRequest call,
                @Nullable WebDataBinderFactory binders) {
            return new Browser(
                    server,
                    requireNonNull(call.getNativeRequest(HttpServletRequest.class)),
                    requireNonNull(call.getNativeResponse(HttpServletResponse.class)));
        }
    }
}
