package org.ciconia.system.profiles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.crypto.dsig.SignatureMethod;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Envelope;
import org.ciconia.system.support.Forger;
import org.ciconia.system.support.HandmadeSp;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Message;
import org.ciconia.system.support.Run;
import org.ciconia.system.support.Schemas;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The two messages between the German and the Greek node. */
class EidasIT {
    private final Demo demo = Demo.shared();
    private final Journey journey = new Journey(demo, "EL", "nikos", "/services/address");
    private final Envelope envelope = new Envelope(demo.key(Server.NODE_DE, "encryption-1"), true);

    @AfterEach
    void close() {
        journey.close();
    }

    @Test
    void theyFollowTheProfileAndItsSchemas() throws Exception {
        Message request = Message.in(request());
        Message response = Message.in(response());
        Message opened = envelope.open(response.copy());

        assertThat(request.find("SignatureMethod").getAttribute("Algorithm")).isEqualTo(Forger.PSS);
        assertThat(request.find("SPType").getTextContent()).isEqualTo("public");
        assertThat(request.find("RequesterID").getTextContent()).isEqualTo(demo.url(Server.PORTAL) + "/metadata/sp");
        assertThat(request.root().hasAttribute("AssertionConsumerServiceURL")).isFalse();
        assertThat(opened.attribute("CurrentFamilyName").xml())
                .containsPattern("Papadopoulos<.*LatinScript=\"false\"[^>]*>Παπαδόπουλος<");
        for (Message message : List.of(request, response, opened)) {
            Schemas.validate(message.xml().getBytes(UTF_8));
        }
    }

    static Stream<Arguments> requests() {
        return Stream.of(
                refused("no ForceAuthn", "request-invalid", m -> m.root().removeAttribute("ForceAuthn")),
                refused("no SPType", "request-invalid", m -> m.remove("SPType")),
                refused(
                        "private without RequesterID",
                        "request-invalid",
                        m -> m.text("SPType", "private").remove("Scoping")),
                refused("no level", "request-invalid", m -> m.remove("RequestedAuthnContext")),
                refused(
                        "a minimum that is not notified",
                        "request-invalid",
                        m -> m.text("AuthnContextClassRef", "urn:test:level")),
                refused(
                        "a level that nobody has",
                        "level-unavailable",
                        m -> m.text("AuthnContextClassRef", "urn:test:level")
                                .set("RequestedAuthnContext", "Comparison", "exact")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("requests")
    void aRequestIsRefused(String name, String code, Consumer<Message> change) throws Exception {
        Message message = Message.in(request());
        change.accept(message);

        journey.assertRefused(Server.NODE_EL, by(Server.NODE_DE).resend(request(), message), code);
    }

    static Stream<Arguments> responses() {
        return Stream.of(
                refused(
                        "level too low",
                        "level-too-low",
                        m -> m.text("AuthnContextClassRef", "http://eidas.europa.eu/LoA/low")),
                refused(
                        "another country's citizen",
                        "identifier-wrong",
                        m -> m.attribute("PersonIdentifier").text("AttributeValue", "ES/DE/abc")),
                refused(
                        "no date of birth",
                        "attribute-missing",
                        m -> m.attribute("DateOfBirth").remove()),
                refused(
                        "a representative",
                        "representation-unsupported",
                        m -> m.attribute("EmailAddress")
                                .set("Attribute", "Name", HandmadeSp.NATURAL + "representative/CurrentFamilyName")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("responses")
    void aResponseIsRefused(String name, String code, Consumer<Message> change) throws Exception {
        Message message = opened();
        change.accept(message);

        journey.assertRefused(Server.NODE_DE, by(Server.NODE_EL).resend(response(), envelope.close(message)), code);
    }

    @Test
    void bothPassUnchanged() throws Exception {
        journey.send(by(Server.NODE_DE).resend(request(), Message.in(request())));

        assertThat(journey.finish(by(Server.NODE_EL).resend(response(), envelope.close(opened())))
                        .attributes())
                .containsEntry("surname", List.of("Papadopoulos", "Παπαδόπουλος"));
    }

    @Test
    void pkcs1SignaturesDoNotPass() throws Exception {
        journey.assertRefused(
                Server.NODE_EL,
                by(Server.NODE_DE).using(SignatureMethod.RSA_SHA256).resend(request(), Message.in(request())),
                "algorithm-not-allowed");
    }

    @Test
    void oaepWithSha1DoesNotPass() throws Exception {
        Message older = new Envelope(envelope.recipient()).close(opened());

        journey.assertRefused(Server.NODE_DE, by(Server.NODE_EL).resend(response(), older), "algorithm-not-allowed");
    }

    @Test
    void aClearAssertionDoesNotPass() throws Exception {
        journey.assertRefused(
                Server.NODE_DE, by(Server.NODE_EL).resend(response(), opened()), "assertion-not-encrypted");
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

    private static Arguments refused(String name, String code, Consumer<Message> change) {
        return Arguments.of(name, code, change);
    }

    private Visit request() {
        return journey.before(Server.NODE_EL, "/saml/sso");
    }

    private Visit response() {
        return journey.before(Server.NODE_DE, "/saml/acs");
    }

    private Message opened() throws GeneralSecurityException {
        return envelope.open(Message.in(response()));
    }

    private Forger by(Server node) {
        return new Forger(demo.key(node, "signing-1")).using(Forger.PSS);
    }
}
