package org.ciconia.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Await;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Restarts of the shared demo. The last test leaves it stopped, so this class comes last. */
@Order(Integer.MAX_VALUE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@UsesSharedDemo
class RestartIT {
    private final Demo demo = Demo.shared();

    @Test
    void aPartyThatCouldNeverWorkStopsTheStartWithItsReason() {
        String portal = "      country: DE\n      metadata: [../metadata/portal";
        demo.edit(Server.NODE_DE, portal, portal.replace("DE", "FR"));
        try {
            assertThat(demo.ciconia("restart", "node-de").err())
                    .contains("node-de did not start", "Service providers and IdPs must be in DE");
        } finally {
            demo.edit(Server.NODE_DE, portal, portal);
            demo.ciconia("restart", "node-de").succeeded();
        }
    }

    @Test
    void anEidasPeerIsRefusedWhileItsAnchorIsWrongAndTheNodeStillStarts() throws IOException {
        Path anchor = demo.data().root().resolve("metadata/node-el-anchor.pem");
        byte[] right = Files.readAllBytes(anchor);
        try (Journey greek = new Journey(demo, "EL", "nikos", "/services/address")) {
            Visit answer = greek.before(Server.NODE_DE, "/saml/acs");
            Files.write(anchor, Files.readAllBytes(anchor.resolveSibling("node-es-anchor.pem")));
            Await.until("it is refused", () -> demo.log(Server.NODE_DE).contains("party el is refused"));

            assertThat(greek.finish(answer).problem()).isEqualTo("metadata-not-trusted");
        }
        demo.ciconia("restart", "node-de").succeeded();
        Files.write(anchor, right);

        Await.until("it is back", () -> demo.log(Server.NODE_DE).contains("party el is trusted again"));
        demo.ciconia("login", "--country", "EL", "--user", "nikos").succeeded();
    }

    /** A start of five servers is the dearest thing that a test can do, so this one serves three purposes. */
    @Test
    @Order(Integer.MAX_VALUE)
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot send Ctrl-C there")
    void loginsSurviveARestartWithoutIpv6AndASignalStopsEverything() throws Exception {
        try (demo;
                Journey signedIn = Journey.spanish();
                Journey halfWay = Journey.spanish()) {
            Map<String, List<String>> before = signedIn.finish().attributes();
            halfWay.before(Server.NODE_ES, "/consent/values");
            demo.ciconia("down").succeeded();

            ProcessBuilder command = demo.upCommand().redirectErrorStream(true);
            command.command().add(1, "-Djava.net.preferIPv4Stack=true");
            Process up = command.start();
            List<String> said = up.inputReader()
                    .lines()
                    .takeWhile(line -> !line.contains("Ctrl-C"))
                    .toList();
            List<ProcessHandle> processes = LifecycleIT.processesOf(demo);

            assertThat(halfWay.finish().attributes()).containsKey("surname").isEqualTo(before);
            assertThat(signedIn.open(Visit.get(demo.url(Server.PORTAL) + "/services/address"))
                            .hop()
                            .status())
                    .isEqualTo(200);
            assertThat(said)
                    .contains("This machine has no IPv6 loopback address (::1), so the demo listens on IPv4 only.");
            assertThat(demo.ciconia("login").succeeded().out()).contains("over IPv4");
            assertThat(demo.ciconia("login", "--ipv6").err()).hasLineCount(1).contains("IPv4 only");

            up.destroy();

            assertThat(up.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(processes).hasSizeGreaterThanOrEqualTo(4).noneMatch(LifecycleIT::isRunning);
        }
    }
}
