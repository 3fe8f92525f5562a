package org.ciconia.system.products;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Level;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other people's OpenID Connect clients get a Spanish citizen from the German node. */
@UsesSharedDemo
class OidcClientsIT {

    private final Demo demo = Demo.shared();
    private final Recipes recipes = new Recipes("docs/oidc.md");

    @TempDir
    Path folder;

    @AfterEach
    void reset() {
        new DemoAdmin(demo, Server.NODE_DE).reset();
    }

    /** The demo's own client has a fixed port, so the test registers a copy of it. */
    @Test
    void apacheSignsInAsTheManualSays() throws IOException {
        Prerequisites.file("/usr/lib/apache2/modules/mod_auth_openidc.so");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (ProductServers programs = new ProductServers(folder)) {
            programs.write(
                    "client.json",
                    Files.readString(demo.data().of(Server.NODE_DE).resolve("demo-client.json"))
                            .replace("http://localhost:9000", recipes.url(9000, ""))
                            .replace("demo-client", "copy-of-client"));
            register();
            programs.write("httpd.conf", recipes.file("httpd.conf").replace("demo-client", "copy-of-client"));
            programs.write(
                    "pages/private/page.html",
                    "<p data-name='sub'><!--#echo var='OIDC_CLAIM_sub' --></p><p data-name='born'><!--#echo var='OIDC_CLAIM_birthdate' --></p>");
            programs.start(
                    new ProcessBuilder(
                            Prerequisites.tool("apache2"), "-d", folder.toString(), "-f", "httpd.conf", "-DNO_DETACH"),
                    () -> Files.exists(folder.resolve("httpd.pid")));

            Map<String, String> shown = ProductLogin.ofLuciaAt(recipes.url(9000, "/private/page.html"));

            assertThat(shown.get("sub")).matches(ProductLogin.SPANIARD_IN_GERMANY);
            assertThat(shown).containsEntry("born", "1984-03-09");
        }
    }

    @Test
    void openidClientPushesItsRequestAndProvesItselfWithItsKey() throws IOException {
        Path library = Prerequisites.file("/opt/ciconia-node/node_modules/openid-client");
        try (ProductServers programs = new ProductServers(folder)) {
            programs.start(
                    new ProcessBuilder(
                            Prerequisites.tool("node"),
                            Run.HOME
                                    .resolve("src/test/node/openid_client_app.mjs")
                                    .toString(),
                            library.getParent().getParent().toString(),
                            demo.url(Server.NODE_DE),
                            String.valueOf(recipes.port(9001))),
                    () -> folder.resolve("client.json").toFile().length() > 0);
            register();

            Map<String, String> shown = ProductLogin.ofLuciaAt(recipes.url(9001, "/"));

            assertThat(shown.get("sub")).matches(ProductLogin.SPANIARD_IN_GERMANY);
            assertThat(shown)
                    .containsEntry("acr", Level.SUBSTANTIAL.uri())
                    .containsEntry("family_name", "Castañeda Ruiz")
                    .containsEntry("email", "lucia@example.org");
        }
    }

    private void register() {
        demo.ciconia(
                        "sp",
                        "add",
                        folder.resolve("client.json").toString(),
                        "--profile",
                        "oidc",
                        "--node",
                        "DE",
                        "--enable")
                .succeeded();
    }
}
