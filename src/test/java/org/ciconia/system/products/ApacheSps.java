package org.ciconia.system.products;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.system.support.Demo;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.Prerequisites;

/** Debian's Shibboleth SP and mod_auth_mellon in one private Apache on loopback, each guarding a page that shows what it was told. */
final class ApacheSps implements AutoCloseable {
    private static final int PORT = 9000;
    private static final int GERMAN_NODE_PORT = 8410;
    private static final String APACHE = """
            ServerName localhost:%1$d
            Listen 127.0.0.1:%1$d
            User #65534
            Group #65534
            PidFile httpd.pid
            DefaultRuntimeDir .
            ErrorLog log
            DocumentRoot %2$s/pages
            ShibConfig %2$s/shibboleth2.xml
            ShibCompatValidUser On
            MellonLockFile %2$s/mellon.lock
            <LocationMatch \\.html$>
              Options +Includes
              SetOutputFilter INCLUDES
              ForceType "text/html; charset=utf-8"
            </LocationMatch>
            <Location /shibboleth>
              AuthType shibboleth
              ShibRequestSetting requireSession 1
              Require shib-session
            </Location>
            """;
    private static final List<String> VARIABLES = List.of(
            "REMOTE_USER",
            "persistent-id",
            "Shib-AuthnContext-Class",
            "givenName",
            "sn",
            "mail",
            "MELLON_NAME_ID",
            "MELLON_urn:oid:2.5.4.42",
            "MELLON_urn:oid:2.5.4.4",
            "MELLON_urn:oid:0.9.2342.19200300.100.1.3");

    private final String shibd = Prerequisites.tool("shibd");
    private final String apache = Prerequisites.tool("apache2");
    private final Recipes recipes;
    private final ProductServers programs;
    private final Path folder;

    /** @param folder Apache's unprivileged children must be able to reach it */
    ApacheSps(Path folder, Recipes recipes) throws IOException {
        this.folder = folder;
        this.recipes = recipes;
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        programs = new ProductServers(folder);
    }

    static String shippedAttributeMap() throws IOException {
        return Files.readString(Prerequisites.file("/etc/shibboleth/attribute-map.xml"));
    }

    void startForTheGermanNode(String attributeMap) throws IOException {
        Files.copy(Demo.shared().data().root().resolve("metadata/node-de-anchor.pem"), folder.resolve("anchor.pem"));
        start(germanMetadata(), shibboleth(), attributeMap);
    }

    /** No trust anchor has certified a mock IdP's metadata. */
    void startForAMock(String entityId, String attributeMap) throws IOException {
        String unanchored = shibboleth().replaceFirst("<MetadataFilter type=\"Signature\" verifyName.*", "");
        start(entityId, unanchored.replace(germanNode(), entityId).replace(germanMetadata(), entityId), attributeMap);
    }

    String germanNode() {
        return recipes.url(GERMAN_NODE_PORT, "/metadata/idp");
    }

    private String germanMetadata() {
        return recipes.url(GERMAN_NODE_PORT, "/metadata/plain/idp");
    }

    private void start(String metadataUrl, String shibboleth, String attributeMap) throws IOException {
        programs.write("attribute-map.xml", attributeMap);
        programs.write("shibboleth2.xml", shibboleth);
        programs.write(
                "mellon/node.xml", AdminApi.send("GET", metadataUrl, null).body());
        programs.write(
                "httpd.conf",
                modules()
                        + APACHE.formatted(recipes.port(PORT), folder)
                        + recipes.file("mellon.conf")
                                .replace("/etc/apache2/mellon/node", folder + "/mellon/node")
                                .replace("/etc/apache2/mellon", folder.toString()));
        String page = VARIABLES.stream()
                .map(name -> "<p data-name='" + name + "'><!--#echo encoding='none' var='" + name + "' --></p>")
                .collect(Collectors.joining());
        programs.write("pages/shibboleth/page.html", page);
        programs.write("pages/mellon/page.html", page);
        programs.start(
                new ProcessBuilder(shibd, "-F", "-f", "-c", folder + "/shibboleth2.xml", "-p", folder + "/shibd.pid"),
                () -> Files.exists(folder.resolve("shibd.sock")));
        programs.start(
                new ProcessBuilder(apache, "-d", folder.toString(), "-f", "httpd.conf", "-DNO_DETACH"),
                () -> Files.exists(folder.resolve("httpd.pid")));
    }

    String url(String path) {
        return recipes.url(PORT, path);
    }

    @Override
    public void close() {
        programs.close();
    }

    /** The shipped file with the recipe's changes, and with its log, socket and files moved into our folder. */
    private String shibboleth() throws IOException {
        String text = Files.readString(Prerequisites.file("/etc/shibboleth/shibboleth2.xml"));
        String[][] changes = {
            {"https://sp.example.org/shibboleth", url("/shibboleth")},
            {"(?s)<SSO entityID.*?</SSO>", recipes.element("SSO")},
            {"(?=<AttributeExtractor )", recipes.element("MetadataProvider")},
            {"handlerSSL=\"true\" cookieProps=\"https\"", "handlerSSL=\"false\" cookieProps=\"http\""},
            {"(?=clockSkew=)", "logger=\"console.logger\" "},
            {"(?=<ApplicationDefaults )", "<UnixListener address=\"" + folder + "/shibd.sock\"/>"},
            {"sp-\\w+-key.pem", folder + "/key.pem"},
            {"sp-\\w+-cert.pem", folder + "/certificate.pem"},
            {"(?<=\")(attribute-map.xml|node.xml|anchor.pem)", folder + "/$0"}
        };
        for (String[] change : changes) {
            assertThat(text).containsPattern(change[0]);
            text = text.replaceAll(change[0], change[1]);
        }
        return text;
    }

    private static String modules() {
        return Stream.of("mpm_event", "authn_core", "authz_core", "authz_user", "include", "auth_mellon", "shib")
                .map(name -> "LoadModule " + (name.equals("shib") ? "mod_shib" : name + "_module") + " "
                        + Prerequisites.file("/usr/lib/apache2/modules/mod_" + name + ".so") + "\n")
                .collect(Collectors.joining());
    }
}
