package org.ciconia.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Layout;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Cli;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exit codes and messages of the command. */
@UsesSharedDemo
class UsageIT {
    @ParameterizedTest
    @CsvSource({
        "login --country Spain, two-letter code",
        "login --ipv4 --ipv6, not both",
        "login --level huge, is not a level",
        "up --base-port 80, between 1024",
        "up --host a/b, --host must be",
        "'bench --only ,', --only takes some of",
        "bench --only floor, ciconiaOnCurves",
        "'net login --lab clean --path ,', --path names no path",
        "fly, Unmatched argument"
    })
    void wrongUsageExitsWith2(String line, String message) {
        Run run = new Demo().ciconia(line.split(" "));

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @Test
    void loginWithoutADemoSaysHowToStartOne() {
        Run run = new Demo().ciconia("login");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("ciconia up");
    }

    @Test
    void theDemosOptionOnARealNodeIsNamed(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("settings.yml"), "ciconia: {listen: {admin-port: 9}}");

        assertThat(Cli.run(data, "sp", "list", "--node", "DE").err()).contains("holds a real node");
    }

    @Test
    void aMistypedUrlIsNotCalledAMissingFile() {
        assertThat(Demo.shared()
                        .ciconia("sp", "add", "htp://localhost/m", "--node", "DE", "--id", "x")
                        .err())
                .contains("htp://localhost/m is neither a file nor an http or https URL");
    }

    @Test
    void aFailedLoginExitsWith1() {
        Run run = Demo.shared().ciconia("login", "--user", "lucia", "--level", "high", "--json");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.json().get("problem").asString()).isEqualTo("level-too-low");
    }

    @Test
    void theAdminPortAndTheCitizensPortShareNoRoute() {
        Layout layout = Demo.shared().layout();
        try (Journey journey = Journey.spanish()) {
            assertThat(journey.open(Visit.get(layout.adminUrl(Server.NODE_DE) + "/health"))
                            .hop()
                            .status())
                    .isEqualTo(200);
            assertThat(journey.open(Visit.get(layout.url(Server.NODE_DE) + "/health"))
                            .hop()
                            .status())
                    .isEqualTo(404);
            assertThat(journey.open(Visit.get(layout.adminUrl(Server.NODE_DE) + "/metadata/idp"))
                            .hop()
                            .status())
                    .isBetween(401, 404);
        }
    }
}
