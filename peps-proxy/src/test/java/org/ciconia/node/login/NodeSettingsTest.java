package org.ciconia.node.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.EmbeddedServer;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings that are read at the start. Each case starts a node of its own. */
class NodeSettingsTest {
    @ParameterizedTest
    @CsvSource({"types, types", "values, values", "none, ''", "both, types values"})
    void eitherConsentStepCanBeTurnedOff(String setting, String expected) throws Exception {
        EmbeddedServer node = TestNode.startAnother(
                withMetadataFiles(),
                "consent: " + setting,
                "parties:",
                "- {name: national, kind: idp, country: DE, level: high, metadata: ['DIR/idp.xml']}",
                "- {name: es, kind: peer, profile: stork, country: ES, level: high, metadata: ['DIR/es-idp.xml', 'DIR/es-sp.xml']}");
        TestBrowser browser = node.newBrowser();
        BrowserRequest next = Delivery.posting(
                        browser, Federation.SPAIN.request(node.url() + "/saml/sso"), Federation.SPAIN.forger(), null)
                .genuine();
        List<String> steps = new ArrayList<>();

        for (int made = 0; !next.url().toString().equals(Federation.SPAIN.consumer()); made++) {
            assertThat(made).isLessThan(10);
            if (next.url().getPath().startsWith("/consent/")) {
                steps.add(next.url().getPath().substring("/consent/".length()));
            }
            next = Forger.place(next).equals(Federation.IDP.sso())
                    ? Federation.answerTo(browser, next).genuine()
                    : browser.open(next).next();
        }

        assertThat(Message.in(next).values("surname")).containsExactly("Peña");
        assertThat(String.join(" ", steps)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "algorithms: [ecdsa-sha256], country: DE | has no key for the algorithms",
                "country: DE, algoritms: [rsa-sha512] | parties[0]: 'algoritms' is not a setting",
                "country: FR | Service providers and IdPs must be in DE"
            })
    void aPartyThatCouldNeverWorkStopsTheStart(String settings, String message) {
        EmbeddedServer node = withMetadataFiles();

        assertThatThrownBy(() -> TestNode.startAnother(
                        node,
                        "parties: [{name: service, kind: sp, profile: stork, metadata: ['DIR/sp.xml'], " + settings
                                + "}]"))
                .hasStackTraceContaining(message);
        assertThat(node.logged(message)).isNotEmpty();
    }

    /** As some products write them: one in UTF-16, and one with a byte order mark. */
    private static EmbeddedServer withMetadataFiles() {
        EmbeddedServer node = TestNode.prepare();
        node.write("idp.xml", Federation.IDP.metadata().getBytes(StandardCharsets.UTF_16));
        node.write("es-sp.xml", "\uFEFF" + Federation.SPAIN.spMetadata());
        node.write("es-idp.xml", Federation.SPAIN.idpMetadata());
        node.write("sp.xml", Federation.SERVICE.metadata());
        return node;
    }
}
