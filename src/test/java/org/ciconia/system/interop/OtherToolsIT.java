package org.ciconia.system.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.LoginMessage;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.system.support.Visits;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.ciconia.testkit.Schemas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.xml.sax.SAXParseException;

/** What we write, judged by other people's code and schemas. */
@UsesSharedDemo
class OtherToolsIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = "ES_ASKS_IDP", mode = EnumSource.Mode.EXCLUDE)
    void xmlsec1VerifiesEveryPostedMessage(LoginMessage leg) throws IOException {
        try (Journey journey = Journey.spanish()) {
            String xml = new String(Visits.bytesIn(leg.reach(journey)), UTF_8);
            verify(xml, inUse(leg.keyFile())).succeeded();
            assertThat(verify(xml.replace("Version=\"2.0\"", "Version=\"2.1\""), inUse(leg.keyFile()))
                            .exit())
                    .isNotZero();
        }
    }

    @Test
    void opensslVerifiesTheRedirectedRequest() throws IOException {
        String openssl = Prerequisites.tool("openssl");
        try (Journey journey = Journey.spanish()) {
            String[] query =
                    LoginMessage.ES_ASKS_IDP.reach(journey).url().getRawQuery().split("&Signature=");
            Path signature = Files.write(
                    folder.resolve("signature"), Base64.getDecoder().decode(URLDecoder.decode(query[1], UTF_8)));
            Path signed = Files.writeString(folder.resolve("signed"), query[0]);
            Run.of(
                            openssl,
                            "dgst",
                            "-sha256",
                            "-prverify",
                            inUse(LoginMessage.ES_ASKS_IDP.keyFile()).toString(),
                            "-signature",
                            signature.toString(),
                            signed.toString())
                    .succeeded();
        }
    }

    @Test
    void xmlsec1DecryptsTheAssertion() throws IOException {
        try (Journey journey = Journey.spanish()) {
            Path response = Files.write(
                    folder.resolve("response.xml"), Visits.bytesIn(LoginMessage.IDP_ANSWERS_ES.reach(journey)));
            Run run = Run.of(
                    Prerequisites.file("/opt/xmlsec/bin/xmlsec1").toString(),
                    "--decrypt",
                    "--lax-key-search",
                    "--enabled-key-data",
                    "enc-key,agreement-method,key-value,ec,x509",
                    "--privkey-pem",
                    inUse(Demo.shared().keyFile(Server.NODE_ES, "encryption-1")).toString(),
                    response.toString());

            assertThat(Message.parse(run.succeeded().out())
                            .attribute("CurrentFamilyName")
                            .root()
                            .getTextContent())
                    .isEqualTo("Castañeda Ruiz");
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyMessageIsValid(LoginMessage leg) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit visit = leg.reach(journey);
            Schemas.validate(Visits.bytesIn(visit));
            if (leg == LoginMessage.IDP_ANSWERS_ES) {
                Schemas.validate(
                        leg.cipher().decrypt(Visits.messageIn(visit)).xml().getBytes(UTF_8));
            }
        }
    }

    @Test
    void aFailureIsValid() throws Exception {
        try (Journey journey = new Journey(Demo.shared(), "ES", "carmen", "/services/tax")) {
            Schemas.validate(Visits.bytesIn(LoginMessage.ES_ANSWERS_DE.reach(journey)));
        }
    }

    @Test
    void theSchemasReachIntoStorkExtensions() {
        Prerequisites.samples("schemas");
        try (Journey journey = Journey.spanish()) {
            Message request = Visits.messageIn(LoginMessage.DE_ASKS_ES.reach(journey))
                    .text("QualityAuthenticationAssuranceLevel", "9");
            assertThatThrownBy(() -> Schemas.validate(request.xml().getBytes(UTF_8)))
                    .isInstanceOf(SAXParseException.class)
                    .hasMessageContaining("'9'");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "PORTAL, /metadata/sp, signing-1",
        "NODE_ES, /metadata/sp, metadata-1",
        "NODE_EL, /metadata/idp, metadata-1",
        "IDP_MOCK, /es/metadata/idp, es-signing-1",
        "IDP_MOCK, /el/metadata/idp, el-signing-1"
    })
    void metadataIsSignedAndValid(Server server, String path, String key) throws Exception {
        String url = Demo.shared().url(server) + path;
        try (InputStream in = URI.create(url).toURL().openStream()) {
            byte[] xml = in.readAllBytes();
            assertThat(Message.parse(xml).root().getAttribute("entityID")).isEqualTo(url);
            verify(new String(xml, UTF_8), Demo.shared().keyFile(server, key)).succeeded();
            Schemas.validate(xml);
        }
    }

    /** The demo's servers use each other's twins. */
    private Path inUse(Path keyFile) {
        Credential key = Credential.read(keyFile);
        requireNonNullElse(key.twin(), key).write(folder.resolve("in-use.pem"));
        return folder.resolve("in-use.pem");
    }

    private Run verify(String xml, Path key) throws IOException {
        var root = Message.parse(xml).root();
        Path certificate = Files.writeString(
                folder.resolve("signer.pem"),
                Certificates.pem(Credential.read(key).certificate()));
        return Run.of(
                // Debian's xmlsec is too old for RSA-PSS and ECDH-ES.
                Prerequisites.file("/opt/xmlsec/bin/xmlsec1").toString(),
                "--verify",
                "--lax-key-search",
                "--enabled-key-data",
                "key-name",
                "--pubkey-cert-pem",
                certificate.toString(),
                "--id-attr:ID",
                root.getNamespaceURI() + ":" + root.getLocalName(),
                Files.writeString(folder.resolve("signed.xml"), xml).toString());
    }
}
