package org.ciconia.devkit.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.DatagramSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TwoUpsTest {
    private final Layout layout = new Layout(
            "localhost",
            Loopback.freePorts(Layout.PORTS, new Random().ints(100, 12_000, 18_000)),
            Loopback.addresses(),
            false,
            false,
            "",
            false,
            false,
            false,
            false,
            false,
            1);

    @TempDir
    Path folder;

    @Test
    void theSecondInOneFolderIsToldOfTheFirst() throws IOException {
        DataFolder data = new DataFolder(folder);

        try (FileChannel first = data.lock()) {
            assertThat(first.isOpen()).isTrue();
            assertThatThrownBy(data::lock)
                    .isInstanceOf(CommandFailure.class)
                    .hasMessageContaining("another 'ciconia up' is starting in");
        }
        data.lock().close();
    }

    @Test
    void theSecondOnTheSamePortsIsToldOfTheFirstBeforeAnyServerListens() throws IOException {
        DemoStarter second = new DemoStarter(new DataFolder(folder.resolve("second")), layout);

        try (DatagramSocket first = new DemoStarter(new DataFolder(folder), layout).reservePorts()) {
            assertThatThrownBy(second::reservePorts)
                    .hasMessageContaining("another 'ciconia up' is starting on port " + first.getLocalPort());
        }
        second.reservePorts().close();
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void anUpThatEndsLeavesALaterDemoRunning() throws IOException {
        DataFolder data = new DataFolder(folder);
        Process later = new ProcessBuilder("cat").start();
        try {
            data.remember(new RunningDemo(layout, List.of(DemoProcess.of("portal", later, folder, "", ""))));

            new DemoStarter(data, layout).abort();

            assertThat(data.running()).isPresent();
        } finally {
            later.destroy();
        }
    }
}
