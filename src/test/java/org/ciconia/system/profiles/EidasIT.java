package org.ciconia.system.profiles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.system.support.Visits;
import org.ciconia.testkit.AssertionCipher;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.Run;
import org.ciconia.testkit.Schemas;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two messages between the German and the Greek node. */
@UsesSharedDemo
class EidasIT {
    private final Demo demo = Demo.shared();
    private final Journey journey = new Journey(demo, "EL", "nikos", "/services/address");
    private final AssertionCipher cipher = new AssertionCipher(demo.key(Server.NODE_DE, "encryption-1"), true);

    @AfterEach
    void close() {
        journey.close();
    }

    @Test
    void theyFollowTheProfileAndItsSchemas() throws Exception {
        Message request = Visits.messageIn(request());
        Message response = Visits.messageIn(response());
        Message opened = cipher.decrypt(response.copy());

        assertThat(request.find("SignatureMethod").getAttribute("Algorithm")).endsWith("#ecdsa-sha256");
        assertThat(request.find("SPType").getTextContent()).isEqualTo("public");
        assertThat(request.find("RequesterID").getTextContent()).isEqualTo(demo.url(Server.PORTAL) + "/metadata/sp");
        assertThat(request.root().hasAttribute("AssertionConsumerServiceURL")).isFalse();
        assertThat(opened.attribute("CurrentFamilyName").xml())
                .containsPattern("Papadopoulos<.*LatinScript=\"false\"[^>]*>Παπαδόπουλος<");
        for (Message message : List.of(request, response, opened)) {
            Schemas.validate(message.xml().getBytes(UTF_8));
        }
    }

    @Test
    void bothPassUnchanged() throws Exception {
        journey.send(Visits.resend(by(Server.NODE_DE), request(), Visits.messageIn(request())));

        assertThat(journey.finish(Visits.resend(by(Server.NODE_EL), response(), cipher.encrypt(opened())))
                        .attributes())
                .containsEntry("surname", List.of("Papadopoulos", "Παπαδόπουλος"));
    }

    @Test
    void inspectDecryptsWithTheKeyAndVerifiesAgainstMetadata(@TempDir Path folder) throws IOException {
        String form = Files.writeString(
                        folder.resolve("form"),
                        "SAMLResponse="
                                + URLEncoder.encode(
                                        response().field("SAMLResponse").orElseThrow(), UTF_8))
                .toString();
        String key = demo.keyFile(Server.NODE_DE, "encryption-1").toString();
        Path metadata = demo.data().root().resolve("metadata");

        Run words = demo.ciconia(
                "inspect",
                form,
                "--key",
                key,
                "--trust",
                metadata.resolve("node-el-idp.xml").toString());
        Run closed = demo.ciconia(
                "inspect",
                form,
                "--json",
                "--trust",
                metadata.resolve("node-es-idp.xml").toString());

        assertThat(words.succeeded().out())
                .contains(
                        "An eIDAS response",
                        "Παπαδόπουλος",
                        "Verifies against a certificate that you supplied",
                        "Nothing was found wrong");
        assertThat(words.err()).isEmpty();
        assertThat(closed.exit()).isEqualTo(1);
        assertThat(closed.json().get("findings").findValuesAsString("code")).containsExactly("signature-invalid");
        assertThat(closed.json().get("attributes")).isEmpty();
    }

    private Visit request() {
        return journey.before(Server.NODE_EL, "/saml/sso");
    }

    private Visit response() {
        return journey.before(Server.NODE_DE, "/saml/acs");
    }

    private Message opened() throws GeneralSecurityException {
        return cipher.decrypt(Visits.messageIn(response()));
    }

    private Forger by(Server node) {
        return new Forger(demo.key(node, "signing-1")).using(Forger.PSS);
    }
}
