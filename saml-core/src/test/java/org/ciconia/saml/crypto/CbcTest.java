package org.ciconia.saml.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.ciconia.saml.crypto.BareCipher.ASSERTION;
import static org.ciconia.saml.crypto.BareCipher.XENC;
import static org.ciconia.saml.crypto.BareCipher.XENC11;
import static org.ciconia.saml.crypto.Partners.OURS;
import static org.ciconia.saml.crypto.Partners.THEIRS;

import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.BareCipher.Transport;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CBC does not detect a changed cipher text. So it is read only where that does no harm, and written only on request. */
class CbcTest {
    private static final String CBC = XENC + "aes256-cbc";
    private static final SamlParty IDP = Partners.party(Map.of("kind", "idp"), Partners.idp(""));

    @ParameterizedTest
    @CsvSource({
        "true, aes256-cbc, aes256-cbc",
        "true, aes128-cbc, aes128-cbc",
        "true, aes256-cbc aes128-gcm, aes128-gcm",
        "true, tripledes-cbc, aes256-gcm",
        "true, '', aes256-gcm",
        "false, aes256-cbc, aes256-gcm"
    })
    void aServiceIsSentItOnlyIfAllowedAndItListsNothingBetter(String allowed, String listed, String sent)
            throws GeneralSecurityException {
        List<String> methods = Stream.of(listed.split(" "))
                .filter(name -> !name.isEmpty())
                .map(CbcTest::uri)
                .toList();

        Xml data = Partners.sealedFor(
                Partners.party(Map.of("kind", "sp", "allow-cbc", allowed), Partners.sp("", methods)));

        assertThat(BareCipher.cipherOf(data)).isEqualTo(uri(sent));
        assertThat(BareCipher.open(data, THEIRS)).contains(">them<");
    }

    @Test
    void itIsReadOnlyInsideASignedResponse() throws GeneralSecurityException {
        Xml sealed = BareCipher.seal(ASSERTION, CBC, Transport.OLDER, OURS);

        Refusal refusal = catchThrowableOfType(Refusal.class, () -> Partners.open(sealed, IDP, false));

        assertThat(Partners.open(sealed, IDP, true).text()).isEqualTo("them");
        assertThat(refusal.error()).isEqualTo(ErrorCode.RESPONSE_UNSIGNED);
        assertThat(refusal.error().disclosed()).isEqualTo(ErrorCode.MESSAGE_NOT_TRUSTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"eidas", "stork"})
    void itIsNeverReadFromAPeer(String profile) throws GeneralSecurityException {
        SamlParty peer = Partners.party(Map.of("kind", "peer", "profile", profile), Partners.idp("1.2"));
        Xml sealed = BareCipher.seal(ASSERTION, CBC, Transport.OLDER, OURS);

        assertThatThrownBy(() -> Partners.open(sealed, peer, true)).hasMessageStartingWith("algorithm-not-allowed");
    }

    @Test
    void badPaddingAndBadXmlGetOneAnswer() throws GeneralSecurityException {
        Xml sealed = BareCipher.seal(ASSERTION, CBC, Transport.OLDER, OURS);
        Xml data = sealed.require(Ns.XENC, "EncryptedData");
        byte[] value = BareCipher.valueOf(data);
        Set<ErrorCode> logged = EnumSet.noneOf(ErrorCode.class);

        // This byte turns into the length of the padding.
        for (int change : new int[] {0x80, 0x40}) {
            byte[] changed = value.clone();
            changed[changed.length - 17] ^= (byte) change;
            logged.add(problemWith(sealed, changed));
        }
        value[0] ^= 1;
        logged.add(problemWith(sealed, value));

        assertThat(logged).containsExactly(ErrorCode.DECRYPTION_FAILED, ErrorCode.ASSERTION_UNREADABLE);
        assertThat(logged).extracting(ErrorCode::disclosed).containsOnly(ErrorCode.MESSAGE_NOT_TRUSTED);
    }

    @ParameterizedTest
    @CsvSource({
        "</Issuer>, '', xml-malformed",
        "Assertion, Advice, schema-invalid",
        "Version=, Wersion=, schema-invalid",
        "them, th<!---->em, xml-value-split",
        "<Issuer>, <Issuer ID=\"_a\">, xml-duplicate-id"
    })
    void onlyTheOperatorLearnsWhatWasWrongInside(String right, String wrong, String cause)
            throws GeneralSecurityException {
        Xml sealed = BareCipher.seal(ASSERTION.replace(right, wrong), CBC, Transport.OLDER, OURS);

        Refusal refusal = catchThrowableOfType(Refusal.class, () -> Partners.open(sealed, IDP, true));

        assertThat(refusal.error().disclosed()).isEqualTo(ErrorCode.MESSAGE_NOT_TRUSTED);
        assertThat(refusal.actual()).startsWith(cause);
    }

    private static ErrorCode problemWith(Xml sealed, byte[] value) {
        sealed.require(Ns.XENC, "EncryptedData")
                .require(Ns.XENC, "CipherData")
                .require(Ns.XENC, "CipherValue")
                .dom()
                .setTextContent(Base64.getEncoder().encodeToString(value));
        return catchThrowableOfType(Refusal.class, () -> Partners.open(sealed, IDP, true))
                .error();
    }

    private static String uri(String cipher) {
        return (cipher.endsWith("gcm") ? XENC11 : XENC) + cipher;
    }
}
