package org.ciconia.registry.signin;

import java.io.File;
import java.net.URI;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * OpenID Connect sign-in on the admin port. It is off without an issuer.
 *
 * @param adminUrl where browsers reach the admin port
 * @param rolesClaim in the ID token; dots step into objects
 */
@ConfigurationProperties("ciconia.oidc")
public record OidcSettings(
        @Nullable URI issuer,
        @Nullable URI adminUrl,
        @DefaultValue("ciconia") String clientId,
        @Nullable File clientSecret,
        @DefaultValue("roles") String rolesClaim,
        @DefaultValue("ciconia-admin") String adminRole,
        @DefaultValue("ciconia-viewer") String viewerRole) {
    public OidcSettings {
        Settings.check(
                issuer == null || (adminUrl != null && clientSecret != null),
                "ciconia.oidc.issuer needs admin-url and client-secret beside it");
    }

    public String at(String path) {
        return String.valueOf(adminUrl).replaceFirst("/$", "") + path;
    }
}
