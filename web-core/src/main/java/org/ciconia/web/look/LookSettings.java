package org.ciconia.web.look;

import java.io.File;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What an operator sets of the citizens' pages.
 *
 * @param colour of the header, under white text
 * @param help an e-mail address or a URL
 * @param homeUrl where to send a citizen of whom nothing else is known
 * @param texts a folder with {@code texts.properties} and {@code texts_LANGUAGE.properties}, which go before ours
 * @param languages the first is for a browser that prefers none of them
 */
@ConfigurationProperties("ciconia.look")
public record LookSettings(
        @Nullable String runBy,
        @Nullable File logo,
        @Nullable String colour,
        @Nullable String privacyUrl,
        @Nullable String help,
        @Nullable String homeUrl,
        @Nullable File texts,
        @DefaultValue({"en", "es", "de", "el"}) List<String> languages) {
    private static final int MOST_LOGO_BYTES = 40_000;
    private static final double LEAST_CONTRAST = 4.5;

    public LookSettings {
        Settings.check(
                logo == null
                        || (logo.isFile()
                                && logo.length() <= MOST_LOGO_BYTES
                                && logo.getName().matches("(?i).*\\.(svg|png|jpe?g)")),
                "ciconia.look.logo must be an SVG, PNG or JPEG file of at most 40 kB");
        Settings.check(
                colour == null || colour.matches("#\\p{XDigit}{6}"),
                "ciconia.look.colour must be written like \"#14396b\", with the quotes");
        Settings.check(
                colour == null || contrastWithWhite(colour) >= LEAST_CONTRAST,
                "ciconia.look.colour is too light for white text. Choose a darker one");
        Optional.ofNullable(privacyUrl)
                .ifPresent(url -> Settings.read(url, WebUrls::require, "ciconia.look.privacy-url"));
        Optional.ofNullable(homeUrl).ifPresent(url -> Settings.read(url, WebUrls::require, "ciconia.look.home-url"));
        Settings.check(
                help == null || WebUrls.parse(help).isPresent() || Form.EMAIL.accepts(help),
                "ciconia.look.help must be an e-mail address or a URL");
        Settings.check(texts == null || texts.isDirectory(), "ciconia.look.texts must be a folder");
        Settings.check(
                !languages.isEmpty() && languages.stream().allMatch(code -> code.matches("[a-z]{2,3}")),
                "ciconia.look.languages must list codes such as en. In YAML, quote \"no\"");
    }

    public Optional<String> helpLink() {
        return Optional.ofNullable(help).map(contact -> WebUrls.looksLikeOne(contact) ? contact : "mailto:" + contact);
    }

    /** As WCAG defines it. */
    private static double contrastWithWhite(String colour) {
        double luminance = 0;
        double[] weights = {0.2126, 0.7152, 0.0722};
        for (int i = 0; i < weights.length; i++) {
            double channel = Integer.parseInt(colour.substring(1 + 2 * i, 3 + 2 * i), 16) / 255.0;
            luminance += weights[i] * (channel <= 0.04045 ? channel / 12.92 : Math.pow((channel + 0.055) / 1.055, 2.4));
        }
        return 1.05 / (luminance + 0.05);
    }
}
