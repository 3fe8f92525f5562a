package org.ciconia.system.products;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.cli.demo.Waiting;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.crypto.Credential;
import org.ciconia.saml.crypto.KeyMaker;
import org.ciconia.system.support.Api;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.HandmadeSp;
import org.ciconia.system.support.Needs;

/** Debian's Shibboleth SP and mod_auth_mellon in one private Apache on loopback, each guarding a page that shows a family name. */
final class ApacheSps implements AutoCloseable {
    static final String SURNAME = HandmadeSp.NATURAL + "CurrentFamilyName";
    static final String REQUESTED = """
            <AttributeConsumingService xmlns="urn:oasis:names:tc:SAML:2.0:metadata" index="1"><ServiceName xml:lang="en">Test</ServiceName>
            <RequestedAttribute Name="%s" NameFormat="urn:oasis:names:tc:SAML:2.0:attrname-format:uri" isRequired="true"/></AttributeConsumingService>""".formatted(SURNAME);

    private static final String SHIBBOLETH = """
            <SPConfig xmlns="urn:mace:shibboleth:3.0:native:sp:config" logger="/etc/shibboleth/console.logger">
            <UnixListener address="DIR/shibd.sock"/>
            <ApplicationDefaults entityID="urn:test:shibboleth" REMOTE_USER="surname" signing="true">
            <Sessions handlerSSL="false" cookieProps="http" checkAddress="false" consistentAddress="false" relayState="ss:mem" redirectLimit="exact">
            <SSO entityID="%s">SAML2</SSO><Handler type="MetadataGenerator" Location="/Metadata">%s</Handler></Sessions>
            <MetadataProvider type="XML" validate="true" path="DIR/idp.xml"/>
            <AttributeExtractor type="XML"><Attributes xmlns="urn:mace:shibboleth:2.0:attribute-map"><Attribute name="%s" id="surname"/></Attributes></AttributeExtractor>
            <CredentialResolver type="File" key="DIR/key.pem" certificate="DIR/certificate.pem"/>
            </ApplicationDefaults>
            <SecurityPolicyProvider type="XML" path="/etc/shibboleth/security-policy.xml"/>
            <ProtocolProvider type="XML" path="/etc/shibboleth/protocols.xml"/>
            </SPConfig>""";
    private static final String APACHE = """
            ServerName localhost:%1$d
            Listen 127.0.0.1:%1$d
            User #65534
            Group #65534
            PidFile httpd.pid
            DefaultRuntimeDir .
            ErrorLog error.log
            DocumentRoot DIR/pages
            ShibConfig DIR/shibboleth2.xml
            ShibCompatValidUser On
            MellonLockFile DIR/mellon.lock
            <LocationMatch \\.html$>
              Options +Includes
              SetOutputFilter INCLUDES
              ForceType "text/html; charset=utf-8"
              Require valid-user
            </LocationMatch>
            <Location /shibboleth>
              AuthType shibboleth
              ShibRequestSetting requireSession 1
            </Location>
            <Location /mellon>
              AuthType Mellon
              MellonEnable auth
              Require valid-user
              MellonEndpointPath /mellon/saml
              MellonSPPrivateKeyFile DIR/key.pem
              MellonSPCertFile DIR/certificate.pem
              MellonIdPMetadataFile DIR/idp.xml
              MellonSetEnvNoPrefix surname %2$s
            </Location>
            """;

    private final List<Process> processes = new ArrayList<>();
    private final int port = Demo.freeBlock();
    private final Path folder;

    /** @param folder Apache's unprivileged children must be able to reach it */
    ApacheSps(Path folder, String idpEntityId) throws IOException {
        this.folder = folder;
        String shibd = Needs.tool("shibd");
        String apache = Needs.tool("apache2");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Credential key = new KeyMaker(Clock.systemUTC()).forMessages("localhost");
        key.write(folder.resolve("both.pem"));
        write(
                "key.pem",
                Files.readString(folder.resolve("both.pem"))
                        .replaceAll("(?s)-----BEGIN CERT.*?END CERTIFICATE-----", ""));
        write("certificate.pem", Certificates.pem(key.certificate()));
        Files.writeString(
                folder.resolve("idp.xml"), Api.send("GET", idpEntityId, null).body());
        write("shibboleth2.xml", SHIBBOLETH.formatted(idpEntityId, REQUESTED, SURNAME));
        write(
                "httpd.conf",
                Stream.of("mpm_event", "authn_core", "authz_core", "authz_user", "include", "auth_mellon", "shib")
                                .map(name -> "LoadModule " + (name.equals("shib") ? "mod_shib" : name + "_module") + " "
                                        + Needs.file("/usr/lib/apache2/modules/mod_" + name + ".so") + "\n")
                                .collect(Collectors.joining())
                        + APACHE.formatted(port, SURNAME));
        for (String product : List.of("shibboleth", "mellon")) {
            write(
                    "pages/" + product + "/page.html",
                    "<p id=surname><!--#echo encoding=\"none\" var=\"surname\" --></p>");
        }
        start(shibd, "-F", "-f", "-c", folder + "/shibboleth2.xml", "-p", folder + "/shibd.pid");
        start(apache, "-d", folder.toString(), "-f", "httpd.conf", "-DNO_DETACH");
        if (!Waiting.until(
                () -> Files.exists(folder.resolve("httpd.pid")) && Files.exists(folder.resolve("shibd.sock")),
                Duration.ofSeconds(30))) {
            close();
            throw new AssertionError(Files.readString(folder.resolve("log")));
        }
    }

    String url(String path) {
        return "http://localhost:" + port + path;
    }

    @Override
    public void close() {
        processes.forEach(Process::destroy);
        processes.forEach(process -> process.onExit().join());
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text.replace("DIR/", folder + "/"));
    }

    private void start(String... command) throws IOException {
        processes.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start());
    }
}
