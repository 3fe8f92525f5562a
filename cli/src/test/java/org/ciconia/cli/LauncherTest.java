package org.ciconia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.common.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real launcher and the real command from an install folder whose node is a stand-in. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherTest {
    @TempDir
    Path work;

    private Path install;
    private Path data;

    public static final class Node {
        public static void main(String[] args) throws IOException {
            if (System.getProperty("jarmode") != null) {
                Files.copy(Path.of(System.getProperty("java.class.path")), Path.of("peps-proxy-app.jar"));
                return;
            }
            System.out.println(ProcessHandle.current().pid());
            System.out.println(Path.of("").toRealPath());
            System.out.println(System.getProperty("option") + " " + List.of(args));
            System.in.read();
            System.exit(7);
        }
    }

    @BeforeEach
    void install() throws IOException {
        install = work.resolve("install");
        Files.createDirectories(install.resolve("lib"));
        Files.copy(Path.of("../ciconia"), install.resolve("ciconia"));
        writeJar("cli-app.jar", Ciconia.class);
        writeJar("peps-proxy-app.jar", Node.class);
        data = Files.createDirectories(work.resolve("the node's $HOME"));
        Files.writeString(data.resolve("settings.yml"), "");
    }

    @Test
    void theNodeTakesTheLaunchersPlaceAndWritesOnlyItsUnpackedCopy() throws Exception {
        List<Path> before = files();

        Process serve = ciconia("--data", data.toString(), "serve", "--set", "a=it's `x`");
        assertThat(serve.inputReader().lines().limit(3))
                .containsExactly(
                        "" + serve.pid(),
                        data.toRealPath().toString(),
                        "given [--spring.config.name=settings, --a=it's `x`]");
        assertThat(serve.descendants()).isEmpty();
        serve.getOutputStream().close();

        assertThat(serve.waitFor()).isEqualTo(7);
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void aMissingNodeGetsOneLineAndItsExitCode() throws Exception {
        Process serve = ciconia("serve", "--data", install.toString());

        assertThat(serve.errorReader().lines()).singleElement().asString().contains("holds no node");
        assertThat(serve.waitFor()).isEqualTo(1);
    }

    private Process ciconia(String... arguments) throws IOException {
        ProcessBuilder launcher =
                new ProcessBuilder(Programs.command("sh", install.resolve("ciconia"), List.of(arguments)));
        launcher.environment()
                .putAll(Map.of("JAVA_HOME", System.getProperty("java.home"), "JAVA_OPTS", "-Doption=given"));
        launcher.environment().remove("JAVA_TOOL_OPTIONS");
        return launcher.start();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(work)) {
            return all.filter(file -> !file.startsWith(data.resolve("run")))
                    .sorted()
                    .toList();
        }
    }

    private void writeJar(String name, Class<?> main) throws IOException {
        String classes = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(Collectors.joining(" "));
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, main.getName());
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classes);
        new JarOutputStream(Files.newOutputStream(install.resolve("lib/" + name)), manifest).close();
    }
}
