package org.ciconia.web.look;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import org.ciconia.web.login.Cookies;
import org.ciconia.web.login.Inputs;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Which language a citizen reads: the one that they chose, here or on an earlier hop, or else their browser's. */
@Component
public record Languages(LookSettings look, Cookies cookies) {
    public static final String PARAMETER = "lang";

    /** A choice that arrives with this request is remembered. */
    public Optional<String> chosen(HttpServletRequest request, HttpServletResponse response) {
        Optional<String> arriving = Inputs.hint(request, PARAMETER).filter(look.languages()::contains);
        arriving.ifPresent(code -> cookies.write(response, PARAMETER, code));
        return arriving.or(() -> cookies.read(request, PARAMETER).filter(look.languages()::contains));
    }

    public Locale of(HttpServletRequest request, HttpServletResponse response) {
        return Locale.forLanguageTag(chosen(request, response)
                .or(() -> preferredBy(request))
                .orElse(look.languages().get(0)));
    }

    private Optional<String> preferredBy(HttpServletRequest request) {
        // Without the header, the servlet API answers with this machine's language.
        return request.getHeader(HttpHeaders.ACCEPT_LANGUAGE) == null
                ? Optional.empty()
                : Collections.list(request.getLocales()).stream()
                        .map(Locale::getLanguage)
                        .filter(look.languages()::contains)
                        .findFirst();
    }
}
