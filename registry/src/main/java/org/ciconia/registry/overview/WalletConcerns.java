package org.ciconia.registry.overview;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.party.Parties;
import org.ciconia.registry.overview.Concern.Urgency;
import org.ciconia.wallet.metadata.ExpiryCheck;
import org.ciconia.wallet.party.WalletScheme;
import org.springframework.stereotype.Component;

/** Which certificates an enabled wallet scheme lacks, or is about to: its anchors, and ours. */
@Component
record WalletConcerns(Supplier<Parties> parties, Optional<Keys> keys, Clock clock) implements Concern.Source {
    @Override
    public List<Concern> concerns() {
        return parties.get().responders().stream()
                .filter(WalletScheme.class::isInstance)
                .map(WalletScheme.class::cast)
                .flatMap(this::of)
                .toList();
    }

    private Stream<Concern> of(WalletScheme scheme) {
        ExpiryCheck expiry = new ExpiryCheck(clock.instant());
        return Stream.of(
                        expiry
                                .ofAccess(keys.map(Keys::current)
                                        .map(KeyRing::access)
                                        .orElse(null))
                                .stream(),
                        expiry.ofAnchors(scheme.issuers()).stream(),
                        expiry.ofRegistration(scheme.registrationCertificate()).stream())
                .flatMap(found -> found)
                .map(found -> new Concern(
                        found.blocksLogins() ? Urgency.NOW : Urgency.SOON,
                        scheme.name(),
                        found.code(),
                        found.message()));
    }
}
