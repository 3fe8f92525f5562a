package org.ciconia.portal.service;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.settings.Settings;

/** The portal's services. The first is the one that a plain "Sign in" leads to. */
public record Catalogue(List<PortalService> services) {
    /** Printable ASCII only, since a link goes into a header. */
    private static final Pattern LINK = Pattern.compile("[!-~]{1,2048}");

    public Catalogue {
        Settings.check(!services.isEmpty(), "ciconia.services must list at least one service");
        Settings.check(
                services.stream().map(PortalService::path).distinct().count() == services.size(),
                "Two of ciconia.services have the same id");
        List<String> hosts = services.stream()
                .flatMap(offer -> Stream.ofNullable(offer.application()))
                .flatMap(application -> Stream.ofNullable(application.ownOrigin()))
                .map(origin -> origin.getHost().toLowerCase(Locale.ROOT))
                .toList();
        Settings.check(
                Set.copyOf(hosts).size() == hosts.size(),
                "Two of ciconia.services have the same host name in public-url");
    }

    /** Whether a login can remember it. */
    public static boolean isLink(String link) {
        return LINK.matcher(link).matches();
    }

    public Optional<PortalService> find(String id) {
        return services.stream()
                .filter(offer -> offer.service().id().equals(id))
                .findFirst();
    }

    /** A service whose page the portal itself shows. */
    public PortalService require(String id) {
        return find(id).filter(offer -> offer.application() == null)
                .orElseThrow(() -> new Refusal(ErrorCode.PAGE_NOT_FOUND, "a configured service", "another"));
    }

    /** The service that a link leads into. A link to anywhere else, another site included, matches none. */
    public Optional<PortalService> at(String link) {
        return services.stream()
                .filter(offer -> link.equals(offer.path())
                        || link.startsWith(offer.path() + "/")
                        || link.startsWith(offer.path() + "?"))
                .findFirst()
                .filter(offer -> isLink(link));
    }

    public PortalService first() {
        return services.get(0);
    }
}
