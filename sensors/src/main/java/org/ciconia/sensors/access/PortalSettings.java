package org.ciconia.sensors.access;

import java.io.File;
import java.net.URI;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.http.Transport;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The portal through which people read.
 *
 * @param url its public URL; without one, only programs can read
 * @param service the id under which the portal lists this server
 * @param keys where its keys are fetched, if not under the public URL
 * @param ca a PEM file with the authorities to trust for that fetch, in place of Java's own
 */
@ConfigurationProperties(value = "sensors.portal", ignoreUnknownFields = false)
public record PortalSettings(
        @Nullable URI url,
        @DefaultValue("weather") String service,
        @Nullable URI keys,
        @Nullable File ca) {
    public PortalSettings {
        InvalidInput.unless(
                url == null || isWebUrl(url), "sensors.portal.url must be the portal's public URL, not '" + url + "'");
        URI fetched = keys == null ? url : keys;
        InvalidInput.unless(
                fetched == null || (isWebUrl(fetched) && Transport.isProtected(fetched)),
                "The portal's keys must be fetched by https or over loopback, not from '" + fetched
                        + "'. Change sensors.portal.url or sensors.portal.keys");
    }

    /** The public URL as the portal writes it, with no slash at the end. */
    public Optional<String> issuer() {
        return Optional.ofNullable(url).map(given -> given.toString().replaceFirst("/+$", ""));
    }

    private static boolean isWebUrl(URI uri) {
        return uri.getHost() != null && ("https".equals(uri.getScheme()) || "http".equals(uri.getScheme()));
    }
}
