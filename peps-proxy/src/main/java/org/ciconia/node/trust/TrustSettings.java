package org.ciconia.node.trust;

import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Whom the node believes about other countries' eIDAS metadata.
 *
 * @param folder holds anchors as {@code CC.pem} and revocation lists as {@code CC.crl}
 * @param serviceList the file or URL of a MetadataServiceList, whose certificates are anchors for their territories
 * @param serviceListSigner a PEM file with the certificate that must have signed that list
 */
@ConfigurationProperties("ciconia.trust")
public record TrustSettings(
        @DefaultValue List<Anchors> countries,
        @Nullable File folder,
        @Nullable String serviceList,
        @Nullable File serviceListSigner) {
    public TrustSettings {
        Settings.check(
                (serviceList == null) == (serviceListSigner == null),
                "ciconia.trust.service-list and service-list-signer go together");
        Settings.check(
                serviceList == null
                        || !WebUrls.looksLikeOne(serviceList)
                        || WebUrls.parse(serviceList).isPresent(),
                "ciconia.trust.service-list must be a file, or a URL such as https://example.org/list.xml");
    }

    public record Anchors(
            String country,
            @DefaultValue List<File> anchors,
            @DefaultValue List<File> revocationLists) {
        public Anchors {
            country = Settings.country(country, "A country in ciconia.trust").code();
        }
    }

    List<File> anchorFiles(Country country) {
        return filesOf(country, Anchors::anchors, ".pem");
    }

    List<File> listFiles(Country country) {
        return filesOf(country, Anchors::revocationLists, ".crl");
    }

    Optional<URI> serviceListUrl() {
        return Optional.ofNullable(serviceList).flatMap(WebUrls::parse);
    }

    private List<File> filesOf(Country country, Function<Anchors, List<File>> named, String ending) {
        return Stream.concat(
                        countries.stream()
                                .filter(entry -> entry.country().equals(country.code()))
                                .flatMap(entry -> named.apply(entry).stream()),
                        inFolder(country + ending).stream())
                .toList();
    }

    private List<File> inFolder(String name) {
        return Stream.ofNullable(folder)
                .map(found -> new File(found, name))
                .filter(File::exists)
                .toList();
    }
}
