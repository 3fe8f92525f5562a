package org.ciconia.web.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;

/** The browser behind one request. It is known by a cookie, never by its address, which may change between hops. */
public record Browser(Cookies cookies, HttpServletRequest request, HttpServletResponse response) {
    private static final String COOKIE = "browser";

    /** The hash of this browser's cookie, which is set now if it has none. */
    public String recognise() {
        return Crypto.sha256Hex(cookies.read(request, COOKIE).orElseGet(() -> {
            String token = Crypto.randomToken();
            cookies.write(response, COOKIE, token);
            return token;
        }));
    }

    public boolean hasCookie() {
        return cookies.read(request, COOKIE).isPresent();
    }

    public void requireIs(String hash) {
        String token = cookies.read(request, COOKIE)
                .orElseThrow(() -> new Refusal(Problem.COOKIE_MISSING, "the cookie set when the login began", null));
        if (!Crypto.sha256Hex(token).equals(hash)) {
            throw new Refusal(Problem.BROWSER_WRONG, "the browser that began the login", "another");
        }
    }

    public String address() {
        return request.getRemoteAddr();
    }
}
