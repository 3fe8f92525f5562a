package org.ciconia.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ServerProgramTest {
    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void anOldBuildStaysWhileAServerRunsFromIt(@TempDir Path cache) throws IOException {
        Path running = old(cache.resolve("peps-proxy-1000001"));
        Path unused = old(cache.resolve("peps-proxy-1000002"));
        Process server = new ProcessBuilder("sh", "-c", "read line", "/linked/peps-proxy-1000001/app.jar").start();
        try {
            ServerProgram.removeUnused(cache);
        } finally {
            server.destroy();
        }

        assertThat(running).exists();
        assertThat(unused).doesNotExist();
    }

    private static Path old(Path build) throws IOException {
        return Files.setLastModifiedTime(
                Files.createDirectory(build), FileTime.from(Instant.now().minus(Duration.ofDays(3))));
    }
}
