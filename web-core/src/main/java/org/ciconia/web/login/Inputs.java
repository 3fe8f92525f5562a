package org.ciconia.web.login;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.saml.Limits;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.binding.Parameters;
import org.ciconia.saml.binding.PostBinding;
import org.ciconia.saml.binding.RedirectBinding;
import org.ciconia.saml.xml.XmlGate;
import org.springframework.stereotype.Component;

/** Reads what an HTTP request carries. */
@Component
public record Inputs(Limits limits, XmlGate gate) {
    /** The message that was read from this request, if any. */
    public static Optional<Inbound> messageRead(HttpServletRequest request) {
        return Optional.ofNullable((Inbound) request.getAttribute(Inbound.class.getName()));
    }

    public Inbound message(HttpServletRequest request) {
        Inbound message = request.getMethod().equals("POST")
                ? PostBinding.read(parameters(request), limits, gate)
                : RedirectBinding.read(requireNonNullElse(request.getQueryString(), ""), limits, gate);
        request.setAttribute(Inbound.class.getName(), message);
        return message;
    }

    public static Parameters parameters(HttpServletRequest request) {
        return new Parameters(request.getParameterMap().entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> List.of(entry.getValue()))));
    }

    /** For a parameter that only steers a page, which must be shown even if the request is unreadable. */
    public static Optional<String> hint(HttpServletRequest request, String name) {
        try {
            return Optional.ofNullable(request.getParameter(name));
        } catch (InvalidParameterException e) {
            return Optional.empty();
        }
    }

    public static String field(HttpServletRequest request, String name) {
        return parameters(request).single(name).orElse("");
    }
}
