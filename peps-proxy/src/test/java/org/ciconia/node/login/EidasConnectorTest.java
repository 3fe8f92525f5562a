package org.ciconia.node.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.ConsentingBrowser.login;
import static org.ciconia.node.support.Partners.IDP;
import static org.ciconia.node.support.Partners.NATURAL;
import static org.ciconia.node.support.Partners.adding;
import static org.ciconia.node.support.Partners.attribute;
import static org.ciconia.node.support.Partners.connector;
import static org.ciconia.node.support.Partners.eidasRequest;
import static org.ciconia.node.support.Partners.idp;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;

import java.util.Base64;
import java.util.function.UnaryOperator;
import org.ciconia.node.support.ConsentingBrowser;
import org.ciconia.node.support.NodeMessage;
import org.ciconia.node.support.TestNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What another country's Connector needs of our answers. */
class EidasConnectorTest {
    private static final String EU_NODE = "eIDAS-ref:2.9.0";

    @BeforeEach
    void register() {
        TestNode.reset();
        ok(add("idp", "idp", idp(IDP), "level", "high", "allowUnencrypted", true, "forceAuthn", false));
    }

    @Test
    void whetherItsSubjectSignedInIsToldOnlyAfterConsent() {
        ok(add("peer", "el", connector(EU_NODE), "country", "EL"));
        ConsentingBrowser visitor = new ConsentingBrowser();
        NodeMessage onward = visitor.ask(eidasRequest(NATURAL + "CurrentFamilyName*")
                .replace("</p:Extensions>", "</p:Extensions><Subject><NameID>DE/EL/another</NameID></Subject>"));

        assertThat(visitor.answer(onward, UnaryOperator.identity()).status()).contains("UnknownPrincipal");
        assertThat(visitor.read()).contains("Check your details");
    }

    @Test
    void itAlwaysGetsAFreshLoginAndHearsOfTheConsent() {
        ok(add("peer", "el", connector(EU_NODE), "country", "EL"));
        ConsentingBrowser visitor = new ConsentingBrowser();
        NodeMessage onward = visitor.ask(eidasRequest(NATURAL + "CurrentFamilyName*"));

        assertThat(onward.root().flag("ForceAuthn")).isTrue();
        assertThat(visitor.answer(onward, UnaryOperator.identity()).root().attribute("Consent"))
                .hasValue("urn:oasis:names:tc:SAML:2.0:consent:obtained");
    }

    /** The EU's node takes the text between the tags as it stands. Others parse it as XML. */
    @ParameterizedTest
    @CsvSource({
        EU_NODE + ", Smith & Sons, Smith & Sons",
        EU_NODE + ", Smith &amp; Sons, Smith & Sons",
        "CEF:eIDAS-ref:2.6.0, Smith & Sons, Smith & Sons",
        "Other:connector:1, Smith & Sons, Smith &amp; Sons",
        "Other:connector:1, A < 5, A &lt; 5"
    })
    void anAmpersandInAnAddressSurvivesBothWays(String application, String sent, String arriving) {
        ok(add("peer", "el", connector(application), "country", "EL"));
        String address = Base64.getEncoder()
                .encodeToString(
                        ("<eidas-natural:LocatorName>" + sent + "</eidas-natural:LocatorName>").getBytes(UTF_8));

        NodeMessage answer =
                login(eidasRequest(NATURAL + "CurrentAddress"), adding(attribute(NATURAL + "CurrentAddress", address)));

        assertThat(new String(Base64.getDecoder().decode(answer.attributes().get("CurrentAddress")), UTF_8))
                .isEqualTo("<eidas:LocatorName>" + arriving + "</eidas:LocatorName>");
    }

    @ParameterizedTest
    @CsvSource({"de, Matrikelnummer", "es, Student number"})
    void aNationalAttributeIsLabelledOnTheConsentPages(String language, String label) {
        ok(add("peer", "el", connector(EU_NODE), "country", "EL"));
        ConsentingBrowser visitor = new ConsentingBrowser().reading(language);

        NodeMessage answer = visitor.answer(
                visitor.ask(eidasRequest(TestNode.STUDENT_NUMBER)), adding(attribute(TestNode.STUDENT_NUMBER, "4711")));

        assertThat(visitor.read()).contains(label + " 4711");
        assertThat(answer.attributes()).containsEntry(TestNode.STUDENT_NUMBER, "4711");
    }
}
