package org.ciconia.registry.overview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.Party;
import org.ciconia.wallet.metadata.SchemeTrust;
import org.junit.jupiter.api.Test;

class WalletConcernsTest {
    private static final int LIFETIME = 3 * 365;

    private final KeyMaker maker = new KeyMaker(Clock.systemUTC());
    private final Credential authority = maker.authority("Invented authority");
    private final Credential access = maker.forMetadata("Invented node", authority);
    private final KeyRing keys = new KeyRing(List.of(access), List.of());

    @Test
    void theAccessCertificateIsMissedOnlyIfASchemeIsEnabled() {
        assertThat(concerns(List.of(), keys, 0)).isEmpty();
        assertThat(concerns(List.of(scheme()), keys, 0)).containsExactly("NOW access-certificate-missing");
    }

    @Test
    void expiryIsToldAMonthAhead() {
        KeyRing certified = keys.withAccess(access);

        assertThat(concerns(List.of(scheme()), certified, LIFETIME - 35)).isEmpty();
        assertThat(concerns(List.of(scheme()), certified, LIFETIME - 25))
                .containsExactly("SOON access-certificate-expiry", "SOON pid-anchor-expiry");
        assertThat(concerns(List.of(scheme()), certified, LIFETIME + 1))
                .containsExactly("NOW access-certificate-expiry", "NOW pid-anchor-expiry");
    }

    private Party scheme() {
        String document = """
            {"id": "https://wallet.example.org", "issuers": [{"id": "pid", "anchors": ["%s"]}]}""".formatted(Certificates.base64(authority.certificate()));
        return SchemeTrust.withoutNode(Clock.systemUTC())
                .admit(
                        Definition.of(Map.of("name", "wallet", "kind", "idp", "profile", "wallet")),
                        document.getBytes(UTF_8))
                .party();
    }

    private static List<String> concerns(List<Party> parties, KeyRing ring, int days) {
        Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofDays(days));
        return new WalletConcerns(() -> new Parties(parties), Optional.of(ring), clock)
                .concerns().stream()
                        .map(concern -> concern.urgency() + " " + concern.code())
                        .toList();
    }
}
