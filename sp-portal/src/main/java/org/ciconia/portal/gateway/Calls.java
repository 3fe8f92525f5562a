package org.ciconia.portal.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.Optional;
import org.apache.catalina.connector.RequestFacade;
import org.ciconia.portal.service.Application;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.service.PortalService;
import org.ciconia.web.admission.PassThrough;
import org.ciconia.web.settings.ListenSettings;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.util.WebUtils;

/** Tells which application a request is for, by its host name or else by its path. */
@Component
record Calls(Catalogue catalogue, ServerSettings server, ListenSettings listen) implements PassThrough {
    @Override
    public boolean isInUse() {
        return catalogue.services().stream().anyMatch(offer -> offer.application() != null);
    }

    @Override
    public boolean covers(HttpServletRequest request) {
        return of(request).isPresent();
    }

    Optional<Call> of(HttpServletRequest request) {
        if (request.getLocalPort() != listen.port()) {
            return Optional.empty();
        }
        return byHost(request).or(() -> byPath(request));
    }

    private Optional<Call> byHost(HttpServletRequest request) {
        for (PortalService offer : catalogue.services()) {
            Application application = offer.application();
            URI own = application == null ? null : application.ownOrigin();
            if (application != null && own != null && own.getHost().equalsIgnoreCase(hostOf(request))) {
                // The path of the portal's URL means nothing here, so this is the request from before it was taken off.
                String path = requireNonNull(WebUtils.getNativeRequest(request, RequestFacade.class))
                        .getRequestURI();
                return Optional.of(new Call(offer, application, own, path, queryOf(request), true));
            }
        }
        return Optional.empty();
    }

    private Optional<Call> byPath(HttpServletRequest request) {
        String path = request.getRequestURI();
        for (PortalService offer : catalogue.services()) {
            Application application = offer.application();
            if (application != null && (path + "/").startsWith(offer.path() + "/")) {
                URI base = requireNonNullElse(application.ownOrigin(), URI.create(server.url() + offer.path()));
                String rest = path.substring(offer.path().length());
                return Optional.of(new Call(offer, application, base, rest, queryOf(request), false));
            }
        }
        return Optional.empty();
    }

    /** A false name gains nothing, because a browser sends each host's cookies to that host alone. */
    private static String hostOf(HttpServletRequest request) {
        String hosts = requireNonNullElse(
                request.getHeader("X-Forwarded-Host"), requireNonNullElse(request.getHeader(HttpHeaders.HOST), ""));
        return hosts.substring(hosts.lastIndexOf(',') + 1).strip().replaceFirst("\\.?(:\\d+)?$", "");
    }

    private static String queryOf(HttpServletRequest request) {
        return request.getQueryString() == null ? "" : "?" + request.getQueryString();
    }
}
