package org.ciconia.system.containers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.cli.demo.Programs;
import org.ciconia.system.support.Needs;
import org.ciconia.system.support.Run;
import org.ciconia.system.support.Soon;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.utility.TestcontainersConfiguration;

/** Docker where it runs. Otherwise podman in namespaces of its own, with a base image made from Debian's packages. */
final class Engine implements AutoCloseable {
    private static final String STAND_IN = "localhost/ciconia-base";

    private final Process podman;

    Engine() throws IOException {
        if (System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"))) {
            podman = null;
            return;
        }
        Needs.tool("podman");
        Needs.root();
        Path rootfs = Needs.file("/opt/ciconia-base.tar");
        // A socket's path must be short.
        Path folder = Files.createTempDirectory("podman");
        podman = Programs.start(
                List.of(
                        "sh",
                        Run.HOME.resolve("infra/containers/podman-lab.sh").toString(),
                        folder.toString(),
                        rootfs.toString()),
                folder,
                Run.scratch().resolve("podman.log"));
        Soon.holds("podman listens", () -> Files.exists(folder.resolve("socket")));
        TestcontainersConfiguration.getInstance()
                .getUserProperties()
                .setProperty("docker.host", "unix://" + folder.resolve("socket"));
    }

    String program(String name) {
        Path target = Run.HOME.resolve(name + "/target");
        return build(
                new ImageFromDockerfile("localhost/ciconia-test/" + name, false)
                        .withFileFromPath("Dockerfile", Run.HOME.resolve("infra/containers/Containerfile"))
                        .withBuildArg("PROGRAM", name),
                target,
                name + "-app.jar",
                "classes/META-INF/sbom/application.cdx.json");
    }

    String apache() {
        Path folder = Run.HOME.resolve("infra/apache");
        return build(
                new ImageFromDockerfile("localhost/ciconia-test/apache", false)
                        .withFileFromPath("Dockerfile", folder.resolve("Containerfile")),
                folder,
                "ciconia.conf",
                "pages");
    }

    String postgres() {
        return podman == null
                ? "docker.io/library/postgres:17"
                : new ImageFromDockerfile("localhost/ciconia-test/postgres", false)
                        .withFileFromPath(
                                "Dockerfile", Run.HOME.resolve("infra/containers/postgres-stand-in.Containerfile"))
                        .get();
    }

    private String build(ImageFromDockerfile image, Path context, String... files) {
        Stream.of(files).forEach(file -> image.withFileFromPath(file, context.resolve(file)));
        return (podman == null ? image : image.withBuildArg("BASE", STAND_IN)).get();
    }

    /** Runs it where the published ports are. */
    Run beside(ProcessBuilder command) {
        if (podman != null) {
            command.command().addAll(0, List.of("nsenter", "--net", "--target", String.valueOf(podman.pid())));
        }
        return Run.of(command);
    }

    @Override
    public void close() {
        if (podman != null) {
            podman.destroy();
        }
    }
}
