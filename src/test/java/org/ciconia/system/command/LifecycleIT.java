package org.ciconia.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Starting and stopping the demo. */
@Order(12)
class LifecycleIT {
    @Test
    void itRunsOverHttpsAtAnAddressOnTheUsersOwnCitizensUntilItIsStopped(@TempDir Path folder) throws IOException {
        Prerequisites.ipv6();
        Path citizens = Files.writeString(folder.resolve("people.csv"), """
                Invented people
                Country;Username;Password;Level;Given name;Surname;Date of birth
                es;Ana;secret;High;Ana;O'Brien <&>;24.12.1990
                """);
        try (Demo demo = new Demo().up("--host", "[::1]", "--https", "--citizens", citizens.toString());
                Journey journey = new Journey(demo, "ES", "ana", "/services/address")) {
            assertThat(journey.finish().attributes())
                    .containsEntry("surname", List.of("O'Brien <&>"))
                    .containsEntry("dateOfBirth", List.of("1990-12-24"));
            List<ProcessHandle> processes = processesOf(demo);

            demo.ciconia("down").succeeded();

            assertThat(processes).hasSizeGreaterThanOrEqualTo(4).noneMatch(LifecycleIT::isRunning);
            assertThat(demo.ciconia("status").exit()).isEqualTo(1);
        }
    }

    @Test
    void aTakenPortGetsOneLine() throws IOException {
        try (Demo demo = new Demo();
                ServerSocket taken = new ServerSocket(demo.basePort() + 20, 1, InetAddress.getLoopbackAddress())) {
            Run run = Run.of(demo.upCommand("--detach"));

            assertThat(run.exit()).isEqualTo(1);
            assertThat(run.err())
                    .contains("ciconia: port " + taken.getLocalPort() + ", which node-es needs, is taken")
                    .doesNotContain("Starting");
        }
    }

    @Test
    @Tag("drill")
    void aWrongCitizenFileIsNamedAndNothingIsLeftRunning(@TempDir Path folder) throws IOException {
        Path citizens =
                Files.writeString(folder.resolve("people.csv"), "country,username,password,level\nES,ana,x,enormous\n");
        try (Demo demo = new Demo()) {
            Run run = Run.of(demo.upCommand("--detach", "--citizens", citizens.toString()));

            assertThat(run.exit()).isEqualTo(1);
            assertThat(run.err()).contains("people.csv, line 2: level: 'enormous' is not a level");
            assertThat(demo.data().running()).isEmpty();
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs a shell")
    void aMissingJdkGetsOneLine(@TempDir Path empty) {
        ProcessBuilder launcher = new ProcessBuilder(Run.HOME.resolve("ciconia").toString(), "status");
        launcher.environment().put("JAVA_HOME", empty.toString());
        Run run = Run.of(launcher);

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("Install JDK 17 or later");
    }

    static List<ProcessHandle> processesOf(Demo demo) {
        return demo.ciconia("status", "--json").succeeded().json().findValues("pid").stream()
                .map(pid -> ProcessHandle.of(pid.asLong()).orElseThrow())
                .toList();
    }

    /** A process that has ended but is not yet reaped has no command. */
    static boolean isRunning(ProcessHandle process) {
        return process.info().command().isPresent();
    }
}
