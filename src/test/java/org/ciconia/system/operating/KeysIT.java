package org.ciconia.system.operating;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.command.Terminal;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.bench.Driver;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Keys are rolled while the node runs. A partner with the metadata of the stage before must never notice. */
class KeysIT {
    private static RealNode node;
    private static Path token;

    @BeforeAll
    static void start() throws IOException {
        Prerequisites.tool("openssl");
        node = RealNode.quick(false);
        token = Path.of(System.getenv("SOFTHSM2_CONF"));
    }

    @AfterAll
    static void stop() throws IOException {
        if (node != null) {
            node.close();
        }
    }

    @Test
    void anEncryptionKeyFromPkcs12() throws IOException {
        Path pem = keyFromOpenSsl("imported");
        Path password = Files.writeString(node.file("password"), "a password\n");
        String store = node.file("imported.p12").toString();
        openssl("pkcs12", "-export", "-in", pem.toString(), "-out", store, "-passout", "file:" + password);

        roll(keys("import", "encryption", store, "--password-file", password.toString()));
    }

    @Test
    void aSigningKeyThatAnAuthorityCertifies() throws IOException {
        String name = keys("create", "signing");
        assertThat(Credential.read(node.file("keys/" + name + ".pem")).certificate())
                .as("certified by the active key, for older eIDAS nodes")
                .matches(made -> !made.getIssuerX500Principal().equals(made.getSubjectX500Principal()));
        Path request = Files.writeString(
                node.file("request.pem"),
                node.ciconia("keys", "request", name, "--subject", "CN=Node,C=ES")
                        .succeeded()
                        .out());
        Path authority = keyFromOpenSsl("authority");
        Path chain = Files.writeString(
                node.file("chain.pem"),
                openssl("x509", "-req", "-in", request.toString(), "-CA", authority.toString(), "-days", "90"));

        assertThat(node.ciconia("keys", "import-chain", "signing-1", chain.toString())
                        .exit())
                .as("the chain of another key")
                .isEqualTo(1);
        keys("import-chain", name, chain.toString());
        assertThat(node.ciconia("keys", "switch", name).err()).contains("only if it is published");
        roll(name);
        assertThat(Credential.read(node.file("keys/" + name + ".pem"))
                        .certificate()
                        .getIssuerX500Principal()
                        .getName())
                .isEqualTo("CN=authority");
    }

    @Test
    void aSigningKeyInSoftHsm() throws IOException {
        String library = Prerequisites.file("/usr/lib/softhsm/libsofthsm2.so").toString();
        Files.writeString(
                token, "directories.tokendir = " + Files.createTempDirectory(token.getParent(), "tokens") + "\n");
        String slot = Run.of(
                        Prerequisites.tool("softhsm2-util"),
                        "--init-token",
                        "--free",
                        "--label",
                        "test",
                        "--pin",
                        "123456",
                        "--so-pin",
                        "123456")
                .succeeded()
                .out()
                .strip()
                .replaceAll("(?s).* ", "");
        Path provider =
                Files.writeString(node.file("provider.cfg"), "name=test\nlibrary=" + library + "\nslot=" + slot + "\n");
        Run.of(
                        Run.java().replaceFirst("java$", "keytool"),
                        "-genkeypair",
                        "-alias",
                        "node",
                        "-keyalg",
                        "RSA",
                        "-keysize",
                        "3072",
                        "-dname",
                        "CN=Token",
                        "-validity",
                        "90",
                        "-keystore",
                        "NONE",
                        "-storetype",
                        "PKCS11",
                        "-storepass",
                        "123456",
                        "-addprovider",
                        "SunPKCS11",
                        "-providerarg",
                        provider.toString())
                .succeeded();
        Files.writeString(node.file("pin"), "123456\n");

        roll(keys(
                "import",
                "signing",
                Files.writeString(
                                node.file("token.pkcs11"),
                                "library=" + library + "\nslot=" + slot + "\nlabel=node\npin-file=pin\n")
                        .toString()));
    }

    @Test
    void aKeyThatPeersWouldRefuseIsNotTaken() throws IOException {
        Path shortKey = Files.writeString(
                node.file("short.pem"),
                openssl("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=short", "-keyout", "-"));
        assertThat(node.ciconia("keys", "import", "signing", shortKey.toString())
                        .err())
                .contains("2048 bits");
        assertThat(node.ciconia(
                                "keys",
                                "switch",
                                keys(
                                        "import",
                                        "metadata",
                                        keyFromOpenSsl("alone").toString()))
                        .err())
                .contains("is self-signed");
    }

    @Test
    void theAuthorityWorksFromAnotherFolderAndTheNodeServesItsList() throws IOException {
        String offline = Files.move(
                        node.file("../node-authority/authority.pem"),
                        Files.createTempDirectory(Run.scratch(), "offline").resolve("key.pem"))
                .toString();
        assertThat(node.ciconia("keys", "name-list").err()).contains("--authority");
        keys("name-list", "--authority", offline);
        Path old = Files.writeString(
                node.file("old.pem"),
                Certificates.pem(
                        Credential.read(node.file("keys/metadata-1.pem")).certificate()));
        assertThat(openssl("x509", "-in", old.toString(), "-noout", "-ext", "crlDistributionPoints"))
                .contains("URI:https://node.invalid/metadata/authority.crl");
        verifyAgainstServedList(old).succeeded();

        String next = keys("create", "metadata", "--authority", offline);
        keys("switch", next);
        keys("revoke", "metadata-1", "--authority", offline, "--yes");

        assertThat(verifyAgainstServedList(old).err()).contains("certificate revoked");
        verifyAgainstServedList(node.file("keys/" + next + ".pem")).succeeded();
    }

    private static Run verifyAgainstServedList(Path signer) throws IOException {
        Path list = node.file("served.crl");
        try (InputStream served = URI.create(node.server().local("https://node.invalid/metadata/authority.crl"))
                .toURL()
                .openStream()) {
            Files.write(list, served.readAllBytes());
        }
        return Run.of(
                Prerequisites.tool("openssl"),
                "verify",
                "-x509_strict",
                "-crl_check",
                "-CRLfile",
                list.toString(),
                "-CAfile",
                node.file("anchor.pem").toString(),
                signer.toString());
    }

    private static void roll(String name) throws IOException {
        String purpose = name.replaceFirst("-.*", "");
        String old = node.ciconia("keys", "list", "--json")
                .json()
                .valueStream()
                .filter(key -> Terminal.fill("{purpose} {stage}", key).equals(purpose + " active"))
                .findFirst()
                .orElseThrow()
                .get("name")
                .asString();
        Driver partner = node.newDriver();
        String identifier = partner.login(1);
        Driver first = partner;
        for (List<String> step : List.of(
                List.of("publish", name, "published"),
                List.of("switch", name, "active"),
                List.of("retire", old, "retired"))) {
            if (step.get(0).equals("retire")) {
                assertThat(node.ciconia("keys", "retire", old).exit())
                        .as("so soon, unconfirmed")
                        .isEqualTo(1);
            }
            // This partner fetches the metadata after each step, so the usual wait of a day is skipped.
            keys(step.get(0), step.get(1), "--yes");
            Driver behind = partner;
            Await.until("the node follows", () -> {
                assertThat(behind.login(1)).isEqualTo(identifier);
                return org.assertj.core.util.Files.contentOf(node.server().log().toFile(), UTF_8)
                        .contains(step.get(1) + " " + step.get(2));
            });
            assertThat(behind.login(1)).isEqualTo(identifier);
            partner = node.newDriver();
        }
        assertThat(partner.login(1)).isEqualTo(identifier);
        assertThatThrownBy(() -> first.login(1))
                .as("a partner that knows only the retired key")
                .isInstanceOfAny(Refusal.class, CommandFailure.class);
    }

    private static String keys(String... arguments) {
        return node.ciconia(Stream.concat(Stream.of("keys", "--json"), Stream.of(arguments))
                        .toArray(String[]::new))
                .succeeded()
                .json()
                .get("name")
                .asString();
    }

    private static Path keyFromOpenSsl(String name) throws IOException {
        return Files.writeString(
                node.file(name + ".pem"),
                openssl(
                        "req",
                        "-x509",
                        "-newkey",
                        "rsa:3072",
                        "-nodes",
                        "-subj",
                        "/CN=" + name,
                        "-days",
                        "90",
                        "-keyout",
                        "-"));
    }

    private static String openssl(String... arguments) {
        return Run.of(Stream.concat(Stream.of(Prerequisites.tool("openssl")), Stream.of(arguments))
                        .toArray(String[]::new))
                .succeeded()
                .out();
    }
}
