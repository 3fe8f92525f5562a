package org.ciconia.saml.metadata;

import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/**
 * A SingleLogoutService that a browser can be sent to.
 *
 * @param responseUrl the same as {@code url}, unless the metadata has a ResponseLocation
 */
public record LogoutService(Binding binding, String url, String responseUrl) {
    /**
     * The role's first usable one, by Redirect if it can be, since that needs no page and so works inside a frame. No login
     * depends on these elements, so a broken one is passed over.
     */
    static @Nullable LogoutService of(Xml role) {
        return Stream.of(Binding.REDIRECT, Binding.POST)
                .flatMap(binding -> role.children(Ns.MD, "SingleLogoutService").stream()
                        .filter(service -> service.attribute("Binding").equals(Optional.of(binding.uri())))
                        .map(service -> read(binding, service)))
                .filter(service -> isUsable(service.url) && isUsable(service.responseUrl))
                .findFirst()
                .orElse(null);
    }

    private static LogoutService read(Binding binding, Xml service) {
        String url = service.attribute("Location").orElse("");
        return new LogoutService(
                binding,
                url,
                service.attribute("ResponseLocation")
                        .filter(other -> !other.isEmpty())
                        .orElse(url));
    }

    private static boolean isUsable(String url) {
        return WebUrls.parse(url).filter(uri -> uri.getRawFragment() == null).isPresent();
    }
}
