package org.ciconia.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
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
import org.springframework.web.util.UriComponentsBuilder;

/**
 * The browser behind one request: the fields that it sent, and its cookies. A controller gets one by naming it as a parameter. A
 * browser is known by a cookie and never by its address, which may change between hops.
 */
public record Browser(ServerSettings server, HttpServletRequest request, HttpServletResponse response) {
    /** In a URL, it says that the browser has just been sent round to get its cookie. */
    public static final String COOKIE_SET = "cookie";

    private static final String COOKIE = "browser";
    private static final String MARKS = "marks";
    private static final String STEP_HASH = "stepHash";

    /** The hash of this browser's cookie, which is set now if it has none. */
    public String recognise() {
        return Crypto.sha256Hex(token());
    }

    /** The cookie itself. It may be stored only sealed. */
    public Optional<String> secret() {
        return cookie(COOKIE);
    }

    public boolean hasCookie() {
        return cookie(COOKIE).isPresent();
    }

    /** Gives it a new cookie, so that it can finish no login that it has begun. Marks of the last few are kept to tell it why. */
    public void forget() {
        cookie(COOKIE)
                .ifPresent(old -> setCrossSiteCookie(
                        COOKIE,
                        Stream.concat(
                                        Stream.of(Crypto.randomToken(), markOf(Crypto.sha256Hex(old))),
                                        Stream.of(old.split("\\."))
                                                .skip(1)
                                                .filter(mark -> mark.matches("\\w{8}"))
                                                .limit(4))
                                .collect(Collectors.joining("."))));
    }

    private static String markOf(String hash) {
        return hash.substring(0, 8);
    }

    public void requireIs(String hash) {
        String token = cookie(COOKIE)
                .orElseThrow(() -> new Refusal(ErrorCode.COOKIE_MISSING, "the cookie set when the login began", null));
        if (token.contains("." + markOf(hash))) {
            throw new Refusal(ErrorCode.SIGNED_OUT, "a login begun since the citizen signed out", "an earlier one");
        }
        if (!Crypto.sha256Hex(token).equals(hash)) {
            throw new Refusal(ErrorCode.BROWSER_WRONG, "the browser that began the login", "another");
        }
    }

    /** Encrypts under its cookie, of which the server stores only a hash. */
    public String seal(byte[] plain) {
        return Crypto.seal(token(), plain);
    }

    /** The same, for a column of bytes. */
    public byte[] sealAsBytes(byte[] plain) {
        return Crypto.sealAsBytes(token(), plain);
    }

    public Optional<byte[]> unsealBytes(byte[] sealed) {
        return cookie(COOKIE).flatMap(token -> Crypto.unsealBytes(token, sealed));
    }

    public Optional<byte[]> unseal(String sealed) {
        return cookie(COOKIE).flatMap(token -> Crypto.unseal(token, sealed));
    }

    /** A secret that can be worked out again whenever this browser is here, and at no other time. */
    public String derive(String purpose, String id) {
        return new Crypto.Hmac("derive:" + token()).hex(List.of(purpose, id));
    }

    /** Is the same when this browser sends the same request again, in whichever language. */
    public String stepHash() {
        if (request.getAttribute(STEP_HASH) == null) {
            request.setAttribute(STEP_HASH, hashOfStep());
        }
        return (String) request.getAttribute(STEP_HASH);
    }

    private String hashOfStep() {
        List<String> parts = new ArrayList<>(List.of(request.getRequestURI()));
        new TreeMap<>(request.getParameterMap()).forEach((name, values) -> {
            if (!name.equals(Pages.LANGUAGE) && !name.equals(COOKIE_SET)) {
                Stream.of(values).forEach(value -> parts.addAll(List.of(name, value)));
            }
        });
        return new Crypto.Hmac("step:" + token()).hex(parts);
    }

    /** Whether the answer will be shown in a window, with a place in its history. */
    boolean isNavigating() {
        return "navigate".equals(request.getHeader("Sec-Fetch-Mode"));
    }

    /** Whether a person's click led here, and no script. */
    public boolean wasPressed() {
        return request.getHeader("Sec-Fetch-User") != null;
    }

    /** With the query as it came. */
    public String path() {
        return request.getRequestURI() + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
    }

    public String pathWithout(String parameter) {
        return UriComponentsBuilder.fromPath(request.getRequestURI())
                .query(request.getQueryString())
                .replaceQueryParam(parameter)
                .build()
                .toUriString();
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
        send(crossSite(purpose, value));
    }

    /** One that outlives the browser's window. */
    public void setCrossSiteCookie(String purpose, String value, Duration lifetime) {
        send(crossSite(purpose, value).maxAge(lifetime));
    }

    /** A cookie that only warns, and so is set again when its step is repeated: a double click drops the first answer. */
    public void setMark(String purpose, Duration lifetime) {
        setCrossSiteCookie(purpose, "1", lifetime);
        marks().put(purpose, lifetime);
    }

    /** Those that this request has set so far. */
    @SuppressWarnings("unchecked")
    public Map<String, Duration> marks() {
        if (request.getAttribute(MARKS) == null) {
            request.setAttribute(MARKS, new HashMap<String, Duration>());
        }
        return (Map<String, Duration>) request.getAttribute(MARKS);
    }

    public void clearCrossSiteCookie(String purpose) {
        setCrossSiteCookie(purpose, "", Duration.ZERO);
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

    private String token() {
        return cookie(COOKIE)
                .or(() -> Optional.ofNullable((String) request.getAttribute(COOKIE)))
                .orElseGet(() -> {
                    String token = Crypto.randomToken();
                    setCrossSiteCookie(COOKIE, token);
                    request.setAttribute(COOKIE, token);
                    return token;
                });
    }

    private ResponseCookieBuilder crossSite(String purpose, String value) {
        return cookieOf(purpose, value).sameSite(server.isHttps() ? "None" : "Lax");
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
