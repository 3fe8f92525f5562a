package org.ciconia.system.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.TestKeys;

/** Debian's SimpleSAMLphp on loopback, as an IdP with one invented user and as a service provider that trusts it. */
public final class SimpleSamlPhp implements AutoCloseable {
    private final Process server;
    private final String url;

    public SimpleSamlPhp(Path folder) throws IOException, InterruptedException {
        this(folder, null, Demo.freeBlock());
    }

    /** @param trusted the metadata of another service provider, for which it encrypts */
    public SimpleSamlPhp(Path folder, Path trusted, int port) throws IOException, InterruptedException {
        String php = Prerequisites.tool("php");
        Path pages = Prerequisites.file("/usr/share/simplesamlphp/www");
        url = "http://127.0.0.1:" + port;
        Credential key = TestKeys.rsa("SimpleSAMLphp");
        key.write(folder.resolve("idp.pem"));
        php(folder, "config", """
                $config = ['baseurlpath' => '%s/', 'certdir' => __DIR__, 'metadatadir' => __DIR__, 'tempdir' => __DIR__,
                  'attributenamemapdir' => __DIR__, 'secretsalt' => 'only for tests', 'auth.adminpassword' => 'unused',
                  'logging.handler' => 'errorlog', 'enable.saml20-idp' => true, 'module.enable' => ['exampleauth' => true],
                  'store.type' => 'phpsession', 'session.phpsession.savepath' => __DIR__, 'session.cookie.secure' => false,
                  'metadata.sources' => [['type' => 'flatfile']%s], 'trusted.url.domains' => []];""".formatted(
                        url, trusted == null ? "" : ", ['type' => 'xml', 'file' => '" + trusted + "']"));
        php(folder, "authsources", """
                $config = ['sp' => ['saml:SP', 'entityID' => 'urn:test:sp', 'idp' => 'urn:test:idp'],
                  'users' => ['exampleauth:UserPass', 'ana:ana-demo' => ['uid' => ['ana'], 'givenName' => ['Ana'], 'sn' => ['Peña']]]];""");
        php(
                folder,
                "saml20-idp-hosted",
                "$metadata['urn:test:idp'] = ['host' => '__DEFAULT__', 'privatekey' => 'idp.pem', 'certificate' => 'idp.pem', 'auth' => 'users', 'sign.logout' => true, 'assertion.encryption' => "
                        + (trusted != null) + "];");
        php(
                folder,
                "saml20-idp-remote",
                "$metadata['urn:test:idp'] = ['SingleSignOnService' => '%s/saml2/idp/SSOService.php', 'certData' => '%s'];"
                        .formatted(url, Certificates.base64(key.certificate())));
        php(
                folder,
                "saml20-sp-remote",
                "$metadata['urn:test:sp'] = ['AssertionConsumerService' => '%s/module.php/saml/sp/saml2-acs.php/sp'];"
                        .formatted(url));
        ProcessBuilder command = new ProcessBuilder(php, "-S", "127.0.0.1:" + port, "-t", pages.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        command.environment().put("SIMPLESAMLPHP_CONFIG_DIR", folder.toString());
        server = command.start();
        while (server.isAlive() && !Files.readString(folder.resolve("log")).contains("started")) {
            Thread.sleep(50);
        }
    }

    public String metadataUrl() {
        return url + "/saml2/idp/metadata.php";
    }

    /** Begins a login for this service provider, which has not asked for one. */
    public String unsolicitedLogin(String entityId) {
        return url + "/saml2/idp/SSOService.php?spentityid=" + entityId;
    }

    /** A page behind its service provider, which shows the user's attributes. */
    public String protectedPage() {
        return url + "/module.php/core/authenticate.php?as=sp";
    }

    @Override
    public void close() {
        server.destroy();
    }

    private static void php(Path folder, String name, String code) throws IOException {
        Files.writeString(folder.resolve(name + ".php"), "<?php\n" + code + "\n");
    }
}
