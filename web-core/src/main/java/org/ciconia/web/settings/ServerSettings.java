package org.ciconia.web.settings;

import java.io.File;
import java.net.URI;
import org.ciconia.identity.model.DisplayNames;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Who this server is.
 *
 * @param name names its cookies, which browsers do not keep apart by port
 * @param demo allows plain http and test identity providers
 */
@ConfigurationProperties("ciconia")
public record ServerSettings(
        String name,
        String displayName,
        URI publicUrl,
        @Nullable File database,
        boolean demo) {
    public ServerSettings {
        Settings.name(name, "ciconia.name");
        Settings.check(
                DisplayNames.isPlain(Settings.required(displayName, "ciconia.display-name")),
                "ciconia.display-name must have no control characters");

        String scheme = Settings.required(publicUrl, "ciconia.public-url").getScheme();
        Settings.check(
                "https".equals(scheme) || (demo && "http".equals(scheme)),
                "ciconia.public-url must begin with https://, or http:// in demo mode, not " + publicUrl);
    }

    /** The public URL with no slash at the end. */
    public String url() {
        String url = publicUrl.toString();
        return url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
    }

    public boolean isHttps() {
        return publicUrl.getScheme().equals("https");
    }
}
