package org.ciconia.identity.keys;

import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Pem;
import org.jspecify.annotations.Nullable;

/** Says whom a step in a key's life would cut off now, and from when it no longer would. It changes nothing. */
public record Rollover(KeyFolder folder) {
    /** The EU's node keeps our metadata this long, whatever its cacheDuration says. */
    public static final Duration PARTNERS_KEEP_METADATA = Duration.ofDays(1);

    /**
     * @param safeFrom absent if waiting does not help
     * @param untilPartnersKnow whether it ends once partners hold our new metadata and anchor
     */
    public record Risk(String consequence, @Nullable Instant safeFrom, boolean untilPartnersKnow) {}

    /**
     * The step that usually follows for a key.
     *
     * @param safe whether it can be taken now
     * @param safeFrom absent if it is safe now, or if waiting does not help
     */
    public record Next(String step, boolean safe, @Nullable Instant safeFrom) {}

    public Optional<Next> next(KeyFolder.Key key) {
        String name = key.name();
        if (key.purpose() == Purpose.ACCESS && key.stage() == Stage.NEW) {
            return Optional.of(nextForAccess(folder.read(name)));
        }
        boolean signsMetadata = key.purpose() == Purpose.METADATA;
        return switch (key.stage()) {
            case NEW -> Optional.of(signsMetadata ? next("switch", ofSwitch(key)) : next("publish", Optional.empty()));
            case PUBLISHED -> Optional.of(next("switch", ofSwitch(key)));
            case PREVIOUS ->
                Optional.of(signsMetadata ? next("revoke", ofRevoking(name)) : next("retire", ofRetiring(name)));
            case ACTIVE, RETIRED -> Optional.empty();
        };
    }

    public Optional<Risk> ofSwitchingTo(String name) {
        return ofSwitch(folder.switchable(name));
    }

    public Optional<Risk> ofRetiring(String name) {
        KeyFolder.Key key = folder.named(name);
        if (key.purpose() == Purpose.ENCRYPTION && key.stage() == Stage.PUBLISHED) {
            return always(name + " is in our metadata, so any peer or IdP may encrypt to it, and its logins would fail."
                    + " Run 'keys withdraw " + name + "', and retire it a day later.");
        }
        if (key.purpose() == Purpose.ACCESS && key.stage() == Stage.ACTIVE) {
            return Optional.of(new Risk(
                    name
                            + " is active, so no citizen could sign in with a wallet until another access key is certified."
                            + " A retired key cannot be used again.",
                    null,
                    false));
        }
        if (key.purpose() == Purpose.METADATA || key.purpose() == Purpose.ACCESS || key.stage() != Stage.PREVIOUS) {
            return Optional.empty();
        }
        return untilFetched(
                folder.timesOf(key).left(),
                key.purpose() == Purpose.ENCRYPTION
                        ? "Every peer and IdP that holds our earlier metadata still encrypts to " + name
                                + ", and its logins would fail."
                        : "Peers, IdPs and services that hold our earlier metadata may know only " + name
                                + ". Once it is retired you cannot switch back for them, and logins under way may fail.");
    }

    public Optional<Risk> ofRevoking(String name) {
        KeyFolder.Key key = folder.named(name);
        return untilFetched(
                key.purpose() == Purpose.METADATA ? folder.timesOf(key).left() : null,
                "Every peer that holds metadata signed by " + name + " would refuse us until it fetches ours again."
                        + " If the key was stolen, do not wait.");
    }

    /** A new certificate keeps the key, so it affects only partners that compare certificates. */
    public Optional<Risk> ofCertifying(String name, Path chain) {
        KeyFolder.Key key = folder.named(name);
        Credential before = folder.read(name);
        Credential after = before.certifiedBy(Pem.certificates(chain), chain);
        if (key.stage() != Stage.ACTIVE || after.certificate().equals(before.certificate())) {
            return Optional.empty();
        }
        return switch (key.purpose()) {
            case SIGNING ->
                always(name + " is active. Peers, IdPs and services that compare certificates would refuse our messages"
                        + " until they fetch our metadata again. Certify a new key, and roll over to that.");
            case METADATA -> ofNewSigner(name, before, after);
            case ENCRYPTION, ACCESS -> Optional.empty();
        };
    }

    private Next nextForAccess(Credential key) {
        if (KeyFolder.isSelfSigned(key)) {
            return new Next("request", true, null);
        }
        boolean begun = AccessCertificates.hasBegun(key, folder.clock().instant());
        return new Next(
                "switch", begun, begun ? null : key.certificate().getNotBefore().toInstant());
    }

    private Optional<Risk> ofSwitch(KeyFolder.Key key) {
        return switch (key.purpose()) {
            case SIGNING ->
                untilFetched(
                        folder.timesOf(key).listed(),
                        "Every peer, IdP and service that has not yet fetched our metadata with " + key.name()
                                + " would refuse our messages.");
            // The old key goes on decrypting.
            case ENCRYPTION -> Optional.empty();
            // Each request carries the certificate, so no wallet holds an older one.
            case ACCESS -> Optional.empty();
            // Partners have trusted a previous signer, and going back to it is how a mistake is mended.
            case METADATA ->
                folder.active(Purpose.METADATA)
                        .filter(active -> key.stage() != Stage.PREVIOUS)
                        .flatMap(active -> ofNewSigner(key.name(), active, folder.read(key.name())));
        };
    }

    private static Optional<Risk> ofNewSigner(String name, Credential before, Credential after) {
        return shareAnAuthority(before, after)
                ? Optional.empty()
                : always("Our metadata would be signed by " + name + " under another authority than now. Every partner"
                        + " that has not been given the new anchor would refuse it.");
    }

    private static boolean shareAnAuthority(Credential before, Credential after) {
        List<X509Certificate> issuers = before.chain().stream().skip(1).toList();
        if (issuers.isEmpty()) {
            return !KeyFolder.isSelfSigned(before)
                    && before.certificate()
                            .getIssuerX500Principal()
                            .equals(after.certificate().getIssuerX500Principal());
        }
        return issuers.stream()
                .anyMatch(issuer -> after.chain().stream().anyMatch(one -> Authority.issued(issuer, one)));
    }

    private Optional<Risk> untilFetched(@Nullable Instant changed, String consequence) {
        return Optional.ofNullable(changed)
                .map(time -> time.plus(PARTNERS_KEEP_METADATA))
                .filter(folder.clock().instant()::isBefore)
                .map(safeFrom -> new Risk(consequence, safeFrom, true));
    }

    private static Optional<Risk> always(String consequence) {
        return Optional.of(new Risk(consequence, null, true));
    }

    private static Next next(String step, Optional<Risk> risk) {
        return new Next(step, risk.isEmpty(), risk.map(Risk::safeFrom).orElse(null));
    }
}
