package org.ciconia.node.trust;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.fetch.Fetcher;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.revocation.Status;
import org.ciconia.node.trust.TrustSource.Edition;
import org.ciconia.saml.metadata.ServiceList;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The anchors, revocation lists and service list that the operator has named, as they are now. */
@Component
final class TrustStore {
    private static final int MOST_SERVICE_LIST_BYTES = 8 << 20;

    private final TrustSettings settings;
    private final FetchSettings fetching;
    private final TrustCopyStore copies;
    private final Clock clock;
    private final WatchedFiles<List<X509Certificate>> certificates = new WatchedFiles<>(Pem::certificates);
    private final WatchedFiles<List<X509CRL>> lists = new WatchedFiles<>(TrustStore::listsIn);
    private @Nullable Listed listed;

    /** The service list as verified with one set of signers. When the signers change, it is verified again. */
    private record Listed(
            List<X509Certificate> signers,
            WatchedFiles<ServiceList> file,
            Optional<Subscription<ServiceList>> fetched) {}

    TrustStore(TrustSettings settings, FetchSettings fetching, TrustCopyStore copies, Clock clock) {
        this.settings = settings;
        this.fetching = fetching;
        this.copies = copies;
        this.clock = clock;
    }

    /** Deleting a file withdraws its anchors. */
    List<X509Certificate> anchorsOf(Country country) {
        return settings.anchorFiles(country).stream()
                .filter(File::exists)
                .flatMap(file -> certificates.read(file).stream())
                .toList();
    }

    List<X509CRL> revocationListsOf(Country country) {
        return settings.listFiles(country).stream()
                .flatMap(file -> lists.read(file).stream())
                .toList();
    }

    Optional<ServiceList> serviceList() {
        return listed().flatMap(found -> found.fetched().isPresent()
                ? found.fetched().get().latest()
                : Optional.of(found.file().read(new File(Objects.requireNonNull(settings.serviceList())))));
    }

    /** Empty unless the service list comes from a URL. */
    Optional<Subscription<ServiceList>> fetchedServiceList() {
        return listed().flatMap(Listed::fetched);
    }

    List<String> unusableFiles() {
        return Stream.<WatchedFiles<?>>concat(Stream.of(certificates, lists), serviceListFile().stream())
                .flatMap(files -> files.troubles().stream())
                .toList();
    }

    private synchronized Optional<WatchedFiles<ServiceList>> serviceListFile() {
        return Optional.ofNullable(listed).map(Listed::file);
    }

    private synchronized Optional<Listed> listed() {
        File signerFile = settings.serviceListSigner();
        if (signerFile == null) {
            return Optional.empty();
        }
        List<X509Certificate> signers = signerFile.exists() ? certificates.read(signerFile) : List.of();
        if (listed == null || !listed.signers().equals(signers)) {
            listed = new Listed(
                    signers,
                    new WatchedFiles<>(file -> ServiceList.signedBy(signers, bytesOf(file))),
                    settings.serviceListUrl()
                            .map(url -> new Subscription<>(source(url, signers), copies, fetching.refresh(), clock)));
        }
        return Optional.of(listed);
    }

    private TrustSource<ServiceList> source(URI url, List<X509Certificate> signers) {
        return new TrustSource<>(
                url,
                "service list " + url,
                () -> new Fetcher(fetching.network()).get(url, MOST_SERVICE_LIST_BYTES),
                document -> {
                    ServiceList list = ServiceList.signedBy(signers, document);
                    return new Edition<>(
                            list,
                            Status.requirePast(list.issued(), clock.instant()),
                            BigInteger.ZERO,
                            Objects.requireNonNullElse(
                                    list.nextUpdate(), clock.instant().plus(fetching.refresh())));
                });
    }

    /** A file is empty for a moment while it is copied, and that must not lift a revocation. */
    private static List<X509CRL> listsIn(Path file) {
        List<X509CRL> found = Pem.revocationLists(file);
        if (found.isEmpty()) {
            throw new InvalidInput("it holds no revocation list");
        }
        return found;
    }

    private static byte[] bytesOf(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
