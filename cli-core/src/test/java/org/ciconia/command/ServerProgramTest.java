package org.ciconia.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.FutureTask;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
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

    @Test
    void twoCommandsThatUnpackAtOnceLeaveOneCopy(@TempDir Path folder) throws Exception {
        Path jar = jarIn(folder, "1");
        Path cache = folder.resolve("run");

        FutureTask<ServerProgram> other = new FutureTask<>(() -> ServerProgram.unpacked(jar, cache));
        new Thread(other).start();
        ServerProgram program = ServerProgram.unpacked(jar, cache);

        assertThat(program).isEqualTo(other.get());
        assertThat(cache.toFile().listFiles())
                .containsExactly(program.jar().getParent().toFile());
    }

    @Test
    void aNewReleaseIsUnpackedEvenIfItsJarBearsTheSameTime(@TempDir Path folder) throws IOException {
        Path jar = jarIn(folder, "1");
        ServerProgram first = ServerProgram.unpacked(jar, folder.resolve("run"));
        FileTime time = Files.getLastModifiedTime(jar);
        Files.setLastModifiedTime(jarIn(folder, "2"), time);

        assertThat(ServerProgram.unpacked(jar, folder.resolve("run"))).isNotEqualTo(first);
    }

    private static Path jarIn(Path folder, String version) throws IOException {
        Path jar = folder.resolve("node-app.jar");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_VERSION, version);
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, SlowExtractor.class.getName());
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        SlowExtractor.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString());
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    public static final class SlowExtractor {
        public static void main(String[] args) throws InterruptedException {
            Thread.sleep(500);
        }
    }

    private static Path old(Path build) throws IOException {
        return Files.setLastModifiedTime(
                Files.createDirectory(build), FileTime.from(Instant.now().minus(Duration.ofDays(3))));
    }
}
