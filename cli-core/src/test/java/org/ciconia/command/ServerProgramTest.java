package org.ciconia.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
import org.ciconia.common.Programs;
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
            new UnpackedJars(cache).removeUnused();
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

        FutureTask<Path> other = new FutureTask<>(() -> new UnpackedJars(cache).of(jar));
        new Thread(other).start();
        Path program = new UnpackedJars(cache).of(jar);

        assertThat(program).isEqualTo(other.get());
        assertThat(cache.toFile().listFiles())
                .containsExactlyInAnyOrder(
                        program.getParent().toFile(),
                        cache.resolve("unpack.log").toFile());
    }

    @Test
    void aNewReleaseIsUnpackedEvenIfItsJarBearsTheSameTime(@TempDir Path folder) throws IOException {
        Path jar = jarIn(folder, "1");
        ServerProgram first = new ServerProgram(jar).unpackedIfSafe(folder);
        FileTime time = Files.getLastModifiedTime(jar);
        Files.setLastModifiedTime(jarIn(folder, "2"), time);

        assertThat(new ServerProgram(jar).unpackedIfSafe(folder)).isNotEqualTo(first);
    }

    @Test
    void aCopyThatHasLostAJarIsUnpackedAgain(@TempDir Path folder) throws IOException {
        UnpackedJars cache = new UnpackedJars(folder.resolve("run"));
        Path jar = jarIn(folder, "1");
        Files.delete(cache.of(jar));

        assertThat(cache.of(jar)).hasSameBinaryContentAs(jar);
    }

    @Test
    void aProgramThatCannotBeUnpackedRunsWhereItIs(@TempDir Path folder) throws IOException {
        ServerProgram program = new ServerProgram(jarIn(folder, "1"));
        Files.createFile(folder.resolve("run"));

        assertThat(program.unpackedIfSafe(folder)).isEqualTo(program);
    }

    @Test
    void aServerGetsNoWritableCopyOfAnotherUsersProgram(@TempDir Path folder) throws IOException {
        assumeTrue(Programs.isRoot(), "only root can give a folder away");
        ServerProgram program = new ServerProgram(jarIn(folder, "1"));
        Path node = Files.createDirectory(folder.resolve("node"));
        Programs.giveToNobody(node);

        assertThat(program.unpackedIfSafe(node)).isEqualTo(program);
        assertThat(node).isEmptyDirectory();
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
        public static void main(String[] args) throws InterruptedException, IOException {
            Thread.sleep(500);
            Files.copy(Path.of(System.getProperty("java.class.path")), Path.of("node-app.jar"));
        }
    }

    private static Path old(Path build) throws IOException {
        return Files.setLastModifiedTime(
                Files.createDirectory(build), FileTime.from(Instant.now().minus(Duration.ofDays(3))));
    }
}
