package org.ciconia.node.trust;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.crypto.Pem;
import org.ciconia.saml.metadata.CountryTrust;
import org.ciconia.saml.metadata.ServiceList;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Whom the node believes about other countries' eIDAS metadata.
 *
 * @param folder holds anchors as {@code CC.pem} and revocation lists as {@code CC.crl}, read whenever a peer is checked
 * @param serviceList a MetadataServiceList, whose certificates are anchors for their territories
 * @param serviceListSigner a PEM file with the certificate that must have signed that list
 */
@ConfigurationProperties("ciconia.trust")
public record TrustSettings(
        @DefaultValue List<Anchors> countries,
        @Nullable File folder,
        @Nullable File serviceList,
        @Nullable File serviceListSigner) {
    public TrustSettings {
        Settings.check(
                (serviceList == null) == (serviceListSigner == null),
                "ciconia.trust.service-list and service-list-signer go together");
    }

    public record Anchors(
            String country,
            @DefaultValue List<File> anchors,
            @DefaultValue List<File> revocationLists) {
        public Anchors {
            country = Settings.country(country, "A country in ciconia.trust").code();
        }
    }

    CountryTrust of(Country country, Instant now) {
        List<Anchors> own = Stream.concat(
                        countries.stream(),
                        Stream.of(new Anchors(country.code(), inFolder(country + ".pem"), inFolder(country + ".crl"))))
                .filter(entry -> entry.country().equals(country.code())
                        && !(entry.anchors().isEmpty()
                                && entry.revocationLists().isEmpty()))
                .toList();
        List<X509Certificate> anchors = Stream.concat(
                        own.stream()
                                .flatMap(entry -> entry.anchors().stream())
                                .flatMap(file -> Pem.certificates(file.toPath()).stream()),
                        listed().stream()
                                .filter(list ->
                                        own.isEmpty() || list.nextUpdate() == null || !now.isAfter(list.nextUpdate()))
                                .flatMap(list -> list.anchorsOf(country, now).stream()))
                .toList();
        Settings.check(
                !anchors.isEmpty(),
                "ciconia.trust has no anchor certificate for " + country + ", which an eIDAS peer needs");
        return new CountryTrust(
                anchors,
                own.stream()
                        .flatMap(entry -> entry.revocationLists().stream())
                        .flatMap(file -> Pem.revocationLists(file.toPath()).stream())
                        .toList());
    }

    private List<File> inFolder(String name) {
        return Stream.ofNullable(folder)
                .map(found -> new File(found, name))
                .filter(File::exists)
                .toList();
    }

    private Optional<ServiceList> listed() {
        if (serviceList == null || serviceListSigner == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(ServiceList.signedBy(
                    Pem.certificates(serviceListSigner.toPath()), Files.readAllBytes(serviceList.toPath())));
        } catch (IOException | Refusal e) {
            throw new IllegalArgumentException("ciconia.trust.service-list is unusable: " + e.getMessage(), e);
        }
    }
}
