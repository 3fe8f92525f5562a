package org.ciconia.system.profiles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.crypto.dsig.SignatureMethod;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Crowd;
import org.ciconia.system.support.Envelope;
import org.ciconia.system.support.Forger;
import org.ciconia.system.support.HandmadeIdp;
import org.ciconia.system.support.HandmadeSp;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

/**
 * What real products do differently. The servers run under LC_ALL=C. The IdPs' metadata is UTF-16 with a WS-Federation
 * role, the service's has a byte order mark, and no attribute has a FriendlyName.
 */
class VariationIT {
    private static final HandmadeSp SP = Crowd.sp("saml");
    private static final String HIGH = "http://eidas.europa.eu/LoA/high";

    private interface Change {
        Message apply(Message message) throws Exception;
    }

    @Test
    void aRedirectSignedWithLowerCaseEscapes() throws Exception {
        String query = "SAMLRequest=" + Forger.deflated(SP.request(Crowd.sso()).xml()) + "&RelayState=a%2Fb&SigAlg="
                + URLEncoder.encode(SP.forger().algorithm(), UTF_8);
        String lower = Pattern.compile("%[0-9A-F]{2}")
                .matcher(query)
                .replaceAll(escape -> escape.group().toLowerCase(Locale.ROOT));
        try (Journey journey = new Journey(Crowd.demo(), "DE", "greta", "")) {
            journey.send(SP.forger().signedQuery(Visit.get(Crowd.sso()), lower));

            assertThat(journey.before(SP.consumer()).field("RelayState")).hasValue("a/b");
            assertThat(SP.answer(Crowd.demo(), journey).values("CurrentFamilyName"))
                    .containsExactly("Köhlbrand");
        }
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
        assertSignedIn(through("response", m -> new Forger(Crowd.idp("response").second()).sign(sealed(m))));
    }

    @Test
    void theKeyStandsBesideTheData() throws Exception {
        assertSignedIn(through("response", m -> {
            sealed(m).find("EncryptedAssertion").appendChild(m.find("EncryptedKey"));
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
            return response ? signed(sealed(m)) : sealed(m);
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
                    return sealed(m);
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
        Forger sha1 = new Forger(Crowd.idp("old").first()).using(SignatureMethod.RSA_SHA1);

        assertSignedIn(through("old", sha1::sign));
        assertThat(logged(through("response", m -> sha1.sign(sealed(m))))).contains("algorithm-not-allowed");
        assertThat(Crowd.demo().log(Server.NODE_DE))
                .contains("The party old is allowed weak cryptography: SHA-1 signatures, assertions in clear");
    }

    @Test
    void aNonNotifiedLevelPassesOnlyFromAnIdpThatIsRegisteredForIt() throws Exception {
        Change asking = m ->
                m.set("RequestedAuthnContext", "Comparison", "exact").text("AuthnContextClassRef", "urn:test:level");
        Change answering = m -> signed(sealed(m.text("AuthnContextClassRef", "urn:test:level")));

        assertThat(through("other-level", asking, answering)
                        .find("AuthnContextClassRef")
                        .getTextContent())
                .isEqualTo("urn:test:level");
        assertThat(logged(through("other-level", answering))).contains("level-too-low");
        assertThat(logged(through("response", answering))).contains("level-too-low");
    }

    private static Message withAssertion(Change change) throws Exception {
        return through("response", m -> signed(sealed(change.apply(m))));
    }

    private static Message through(String policy, Change answering) throws Exception {
        return through(policy, request -> request, answering);
    }

    /** What the service gets; or, if the node ends the login on a page, that page's reference. */
    private static Message through(String policy, Change asking, Change answering) throws Exception {
        HandmadeIdp idp = Crowd.idp(policy);
        Message request = asking.apply(SP.request(Crowd.sso()));
        request.root()
                .appendChild(request.create(
                        "<Scoping xmlns='urn:oasis:names:tc:SAML:2.0:protocol'><IDPList><IDPEntry ProviderID='%s'/></IDPList></Scoping>"
                                .formatted(idp.entityId())));
        try (Journey journey = new Journey(Crowd.demo(), "DE", null, "")) {
            journey.send(Forger.posting(Crowd.sso(), SP.forger().sign(request)));
            Message answer = answering.apply(idp.answer(Message.in(journey.before(idp.sso()))));
            Arrival arrival = journey.open(Forger.posting(answer.root().getAttribute("Destination"), answer));
            if (arrival.hop().status() != 200) {
                return Message.parse("<StatusMessage>" + journey.finish(arrival).reference() + "</StatusMessage>");
            }
            Message forService = Message.in(arrival.next().orElseThrow());
            return forService.statusCodes().contains("Success") ? new Envelope(SP.key()).open(forService) : forService;
        }
    }

    private static Message signed(Message message) throws Exception {
        return new Forger(Crowd.idp("any").first()).sign(message);
    }

    private static Message sealed(Message message) throws Exception {
        return new Envelope(Crowd.demo().key(Server.NODE_DE, "encryption-1")).close(message);
    }

    private static void assertSignedIn(Message answer) {
        assertThat(answer.statusCodes()).as(answer.xml()).containsExactly("Success");
        assertThat(answer.values("CurrentFamilyName")).containsExactly("Peña");
    }

    private static String logged(Message failure) throws IOException {
        return Crowd.demo()
                .logged(
                        Server.NODE_DE,
                        failure.find("StatusMessage").getTextContent().replaceFirst(".*reference (.*)\\)", "$1"));
    }
}
