package org.ciconia.wallet.credential;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.util.Base64URL;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.testkit.HandmadeWallet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two disclosures and their digests are those that RFC 9901 works out in section 4.2. */
class DisclosuresTest {
    private static final String NAME = Base64URL.encode("[\"_26bc4LT-ac6q2KI6cBW5es\", \"family_name\", \"Möbius\"]")
            .toString();
    private static final String NAME_DIGEST = "X9yH0Ajrdm1Oij4tWso9UzzKJvPoDxwmuEcO3XAdRC0";
    private static final String ELEMENT =
            Base64URL.encode("[\"lklxF5jMYlGTPUovMNIvCA\", \"FR\"]").toString();
    private static final String ELEMENT_DIGEST = "w0I8EKcdCtUPkGCNUrfwVp2xEgNjtoIDlOxc9-PlOhs";
    private static final Map<String, Object> SIGNED =
            Map.of("_sd", List.of(NAME_DIGEST), "nationalities", List.of("DE", Map.of("...", ELEMENT_DIGEST), "US"));

    @Test
    void eachDisclosureTakesThePlaceOfItsDigest() {
        assertThat(disclosed(SIGNED, ELEMENT, NAME))
                .isEqualTo(Map.of("family_name", "Möbius", "nationalities", List.of("DE", "FR", "US")));
    }

    @Test
    void whatIsWithheldLeavesNoTrace() {
        assertThat(disclosed(SIGNED)).isEqualTo(Map.of("nationalities", List.of("DE", "US")));
    }

    @Test
    void theSameClaimWrittenInAnotherWayIsUnreferenced() {
        String compact = HandmadeWallet.encode(List.of("_26bc4LT-ac6q2KI6cBW5es", "family_name", "Möbius"));

        assertThatThrownBy(() -> disclosed(SIGNED, compact)).hasMessageContaining("unreferenced");
    }

    @Test
    void aMemberCannotStandForAnElementNorAnElementForAMember() {
        assertThatThrownBy(() -> disclosed(Map.of("_sd", List.of(ELEMENT_DIGEST)), ELEMENT))
                .hasMessageContaining("misplaced");
        assertThatThrownBy(() -> disclosed(Map.of("x", List.of(Map.of("...", NAME_DIGEST))), NAME))
                .hasMessageContaining("misplaced");
    }

    @ParameterizedTest
    @ValueSource(strings = {"_sd", "..."})
    void aReservedNameIsRefused(String name) {
        String disclosure = HandmadeWallet.encode(List.of("salt", name, "x"));

        assertThatThrownBy(() -> disclosed(Map.of("_sd", List.of(HandmadeWallet.digest(disclosure))), disclosure))
                .hasMessageStartingWith("disclosure-invalid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sha-384", "sha-512"})
    void theIssuerMayChooseALongerHash(String hash) throws GeneralSecurityException {
        String digest = Base64URL.encode(MessageDigest.getInstance(hash).digest(NAME.getBytes(US_ASCII)))
                .toString();

        assertThat(disclosed(Map.of("_sd_alg", hash, "_sd", List.of(digest)), NAME))
                .isEqualTo(Map.of("family_name", "Möbius"));
    }

    @Test
    void anOversizedPresentationIsRefusedUnread() {
        assertThatThrownBy(() -> Presentation.parse("!".repeat(101), 100)).hasMessageStartingWith("message-too-large");
    }

    private static Map<String, Object> disclosed(Map<String, Object> signed, String... disclosures) {
        String text = "e30." + HandmadeWallet.encode(signed) + ".~"
                + Stream.of(disclosures).map(one -> one + "~").collect(Collectors.joining());
        Presentation presentation = Presentation.parse(text, 10_000);
        return presentation.disclosures().appliedTo(presentation.pid()).members();
    }
}
