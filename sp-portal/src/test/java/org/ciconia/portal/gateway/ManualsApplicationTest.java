package org.ciconia.portal.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.portal.support.TestPortal.APPLICATION;
import static org.ciconia.portal.support.TestPortal.MANUAL_PORT;

import java.nio.file.Files;
import java.nio.file.Path;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the application that the manual prints, which verifies our tokens with npm's jose. */
class ManualsApplicationTest {
    @Test
    void greetsTheCitizenAndRefusesAnotherServicesToken(@TempDir Path folder) throws Exception {
        Path jose = Prerequisites.file("/opt/ciconia-node/node_modules/jose");
        Files.createSymbolicLink(folder.resolve("node_modules"), jose.getParent());
        String program = Files.readString(Run.HOME.resolve("docs/gateway.md"))
                .split("```js\n")[1]
                .split("```")[0];
        Files.writeString(
                folder.resolve("hello.mjs"),
                program.replace("http://localhost:8400", Citizen.PORTAL)
                        .replace("'hello'", "'manual'")
                        .replace("9000", String.valueOf(MANUAL_PORT)));
        Process application = new ProcessBuilder(Prerequisites.tool("node"), "hello.mjs")
                .directory(folder.toFile())
                .start();
        try {
            Citizen citizen = Citizen.signedIn();
            Await.until("it listens", () -> citizen.open("/services/manual/").statusCode() != 502);
            String name = citizen.browser()
                    .get("/services/address")
                    .html()
                    .select("[data-attribute=givenName]")
                    .text();
            APPLICATION.echoes();
            citizen.open("/services/app/");
            String anothers = APPLICATION.last().getRequestHeaders().getFirst("Ciconia-Identity");

            assertThat(name).isNotEmpty();
            assertThat(citizen.open("/services/manual/").body()).startsWith("Hello, " + name);
            assertThat(citizen.send(citizen.request("http://127.0.0.1:" + MANUAL_PORT)
                                    .header("Ciconia-Identity", anothers))
                            .statusCode())
                    .isEqualTo(401);
        } finally {
            application.destroy();
        }
    }
}
