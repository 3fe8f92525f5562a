package org.ciconia.node.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.crypto.dsig.SignatureMethod;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

/**
 * What real products do differently. The IdPs' metadata is UTF-16 with a WS-Federation role, the service's has a byte order mark,
 * and no attribute has a FriendlyName.
 */
class ProductVariationsTest {
    private static final HandmadeSp SP = new HandmadeSp("saml");
    private static final String HIGH = "http://eidas.europa.eu/LoA/high";

    private interface Change {
        Message apply(Message message) throws Exception;
    }

    @BeforeAll
    static void register() {
        TestNode.reset();
        Federation.add("sp", "service", Base64.getEncoder().encodeToString(("\uFEFF" + SP.metadata()).getBytes(UTF_8)));
        Stream.of("response", "assertion", "both", "either").forEach(signs -> addIdp(signs, "signs", signs));
        addIdp("old", "algorithms", List.of("ecdsa-sha256", "rsa-sha256", "rsa-sha1"), "allowUnencrypted", true);
        addIdp("other-level", "nonNotified", List.of("urn:test:level"));
    }

    @Test
    void aRedirectSignedWithLowerCaseEscapes() throws Exception {
        String query =
                "SAMLRequest=" + Forger.deflated(SP.request(Federation.SSO).xml()) + "&RelayState=a%2Fb&SigAlg="
                        + URLEncoder.encode(SP.forger().algorithm(), UTF_8);
        String lower = Pattern.compile("%[0-9A-F]{2}")
                .matcher(query)
                .replaceAll(escape -> escape.group().toLowerCase(Locale.ROOT));
        BrowserRequest signed = SP.forger().signedQuery(BrowserRequest.get(Federation.SSO), lower);

        BrowserRequest answer =
                Federation.lastRequest(TestNode.SERVER.newBrowser(), BrowserRequest.get(signed.url() + "&country=DE"));

        assertThat(answer.field("RelayState")).hasValue("a/b");
        assertSignedIn(SP.read(Message.in(answer), TestNode.SIGNING_KEY));
    }

    @Test
    void aClockHalfASecondAheadPasses() throws Exception {
        assertSignedIn(withAssertion(
                m -> m.set("Conditions", "NotBefore", Instant.now().plusMillis(500))));
    }

    @Test
    void aClockTenMinutesAheadFailsAndTheLogGivesTheOffset() throws Exception {
        assertThat(logged(withAssertion(
                        m -> m.set("Conditions", "NotBefore", Instant.now().plusSeconds(600)))))
                .containsPattern("message-from-future: .*NotBefore.* got 5\\d\\d s ahead");
    }

    @Test
    void theSecondKeySigns() throws Exception {
        assertSignedIn(through("response", m -> new Forger(new HandmadeIdp("response").second()).sign(encrypted(m))));
    }

    @Test
    void theKeyStandsBesideTheData() throws Exception {
        assertSignedIn(through("response", m -> {
            encrypted(m).find("EncryptedAssertion").appendChild(m.find("EncryptedKey"));
            return signed(m.remove("KeyInfo").copy());
        }));
    }

    /** The envelope is in the default namespace, and the assertion in it has a prefix. */
    @ParameterizedTest(name = "{0}: response {1}, assertion {2}")
    @CsvSource({
        "response, true, false, true", "response, true, true, true", "response, false, true, false",
        "assertion, false, true, true", "assertion, true, true, true", "assertion, true, false, false",
        "both, true, true, true", "both, true, false, false", "both, false, true, false",
        "either, true, false, true", "either, false, true, true", "either, false, false, false"
    })
    void signaturesAsThePolicyAllows(String policy, boolean response, boolean assertion, boolean passes)
            throws Exception {
        Message answer = through(policy, m -> {
            if (assertion) {
                signed(m.part("Assertion"));
            }
            return response ? signed(encrypted(m)) : encrypted(m);
        });

        if (passes) {
            assertSignedIn(answer);
        } else {
            assertThat(logged(answer)).contains("signature-missing");
        }
    }

    @Test
    void anUnsignedAssertionCannotRideBesideASignedOne() throws Exception {
        assertThat(logged(through("either", m -> {
                    Element forged = m.create(m.part("Assertion")
                            .copy()
                            .set("Assertion", "ID", "_forged")
                            .xml());
                    m.root().insertBefore(forged, signed(m.part("Assertion")).root());
                    return encrypted(m);
                })))
                .contains("assertion-count");
    }

    @Test
    void anyPrefixInTheTypeAndPaddedValues() throws Exception {
        assertSignedIn(withAssertion(m -> {
            Element value = m.text("AttributeValue", "\n\t Peña \n").find("AttributeValue");
            value.setAttributeNS(
                    "http://www.w3.org/2001/XMLSchema-instance", "i:type", "undeclared:CurrentFamilyNameType");
            return m.text("Audience", "\n " + m.find("Audience").getTextContent() + "\n");
        }));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Castañeda", "Παπαδόπουλος", "Иванова", "O'Brien <&>"})
    void namesArriveUnchanged(String name) throws Exception {
        assertThat(withAssertion(m -> m.text("AttributeValue", name)).values("CurrentFamilyName"))
                .containsExactly(name);
    }

    @Test
    void highWhereSubstantialWasAsked() throws Exception {
        assertThat(withAssertion(m -> m.text("AuthnContextClassRef", HIGH))
                        .find("AuthnContextClassRef")
                        .getTextContent())
                .isEqualTo(HIGH);
    }

    @Test
    void onlyAnIdpThatIsAllowedItByNameMayUseSha1AndClearAssertions() throws Exception {
        Forger sha1 = new Forger(new HandmadeIdp("old").first()).using(SignatureMethod.RSA_SHA1);

        assertSignedIn(through("old", sha1::sign));
        assertThat(logged(through("response", m -> sha1.sign(encrypted(m))))).contains("algorithm-not-allowed");
        assertThat(TestNode.logged("The party old"))
                .contains("The party old is allowed weak cryptography: SHA-1 signatures, assertions in clear");
    }

    @Test
    void aNonNotifiedLevelPassesOnlyFromAnIdpThatIsRegisteredForIt() throws Exception {
        Change asking = m ->
                m.set("RequestedAuthnContext", "Comparison", "exact").text("AuthnContextClassRef", "urn:test:level");
        Change answering = m -> signed(encrypted(m.text("AuthnContextClassRef", "urn:test:level")));

        assertThat(through("other-level", asking, answering)
                        .find("AuthnContextClassRef")
                        .getTextContent())
                .isEqualTo("urn:test:level");
        assertThat(logged(through("other-level", answering))).contains("level-too-low");
        assertThat(logged(through("response", answering))).contains("level-too-low");
    }

    private static Message withAssertion(Change change) throws Exception {
        return through("response", m -> signed(encrypted(change.apply(m))));
    }

    private static Message through(String policy, Change answering) throws Exception {
        return through(policy, request -> request, answering);
    }

    /** Returns what the service gets. If the node ends the login on a page, that page's reference stands as the StatusMessage. */
    private static Message through(String policy, Change asking, Change answering) throws Exception {
        HandmadeIdp idp = new HandmadeIdp(policy);
        TestBrowser browser = TestNode.SERVER.newBrowser();
        BrowserRequest sent =
                browser.untilItLeaves(SP.posting(Federation.scoped(asking.apply(SP.request(Federation.SSO)), idp)));
        assertThat(Forger.place(sent)).isEqualTo(idp.sso());
        Message answer = answering.apply(idp.answer(Message.in(sent)));
        BrowserPage page = browser.open(Forger.posting(answer.root().getAttribute("Destination"), answer));
        return page.status() == 200
                ? SP.read(Message.in(page.next()), TestNode.SIGNING_KEY)
                : Message.parse("<StatusMessage>" + page.reference() + "</StatusMessage>");
    }

    private static void addIdp(String name, Object... settings) {
        String metadata = Base64.getEncoder()
                .encodeToString(new HandmadeIdp(name).metadata().getBytes(StandardCharsets.UTF_16));
        Federation.add(
                "idp",
                name,
                metadata,
                Stream.concat(Stream.of("level", "high"), Stream.of(settings)).toArray());
    }

    private static Message signed(Message message) throws Exception {
        return new Forger(new HandmadeIdp("any").first()).sign(message);
    }

    private static Message encrypted(Message message) throws Exception {
        return Federation.CIPHER.encrypt(message);
    }

    private static void assertSignedIn(Message answer) {
        assertThat(answer.statusCodes()).as(answer.xml()).containsExactly("Success");
        assertThat(answer.values("CurrentFamilyName")).containsExactly("Peña");
    }

    private static String logged(Message failure) {
        return TestNode.logged(
                failure.find("StatusMessage").getTextContent().replaceFirst(".*reference (.*)\\)", "$1"));
    }
}
