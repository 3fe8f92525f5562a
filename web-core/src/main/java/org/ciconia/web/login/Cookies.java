package org.ciconia.web.login;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;

/** This server's cookies. Under https a login's own must be SameSite=None, since every answer is a POST from another site. */
@Component
public record Cookies(ServerSettings server) {
    public Browser browser(HttpServletRequest request, HttpServletResponse response) {
        return new Browser(this, request, response);
    }

    public String name(String purpose) {
        return (server.isHttps() ? "__Host-" : "") + server.name() + "-" + purpose;
    }

    public Optional<String> read(HttpServletRequest request, String purpose) {
        String name = name(purpose);
        return Stream.ofNullable(request.getCookies())
                .flatMap(Arrays::stream)
                .filter(cookie ->
                        cookie.getName().equals(name) && !cookie.getValue().isEmpty())
                .map(Cookie::getValue)
                .findFirst();
    }

    public void write(HttpServletResponse response, String purpose, String value) {
        response.addHeader(
                HttpHeaders.SET_COOKIE,
                sameSite(ResponseCookie.from(name(purpose), value))
                        .sameSite(server.isHttps() ? "None" : "Lax")
                        .build()
                        .toString());
    }

    /** For one that no request from another site needs, other than following a link. */
    public void writeSameSite(HttpServletResponse response, String purpose, String value) {
        response.addHeader(
                HttpHeaders.SET_COOKIE,
                sameSite(ResponseCookie.from(name(purpose), value)).build().toString());
    }

    public void clear(HttpServletResponse response, String purpose) {
        response.addHeader(
                HttpHeaders.SET_COOKIE,
                sameSite(ResponseCookie.from(name(purpose), ""))
                        .maxAge(0)
                        .build()
                        .toString());
    }

    public ResponseCookie.ResponseCookieBuilder sameSite(ResponseCookie.ResponseCookieBuilder cookie) {
        return cookie.path("/").httpOnly(true).secure(server.isHttps()).sameSite("Lax");
    }
}
