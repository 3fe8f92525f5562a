package org.ciconia.system.containers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ciconia.common.Programs;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.testcontainers.utility.TestcontainersConfiguration;

/** Docker where it runs. Otherwise podman in namespaces of its own, with a base image made from Debian's packages. */
final class ContainerEngine implements AutoCloseable {
    private final Process podman;
    private final List<String> builder;

    ContainerEngine() throws IOException {
        if (System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"))) {
            podman = null;
            builder = List.of(Prerequisites.tool("docker"), "build");
            return;
        }
        Prerequisites.tool("podman");
        Prerequisites.root();
        Path rootfs = Prerequisites.file("/opt/ciconia-base.tar");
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
        builder = List.of(folder.resolve("build").toString());
        Await.until("podman listens", () -> Files.exists(folder.resolve("socket")));
        TestcontainersConfiguration.getInstance()
                .getUserProperties()
                .setProperty("docker.host", "unix://" + folder.resolve("socket"));
    }

    String program(String name) {
        return build(name, "infra/containers/Containerfile", name + "/target");
    }

    String apache() {
        return build("apache", "infra/apache/Containerfile", "infra/apache");
    }

    String postgres() {
        return podman == null
                ? "docker.io/library/postgres:17"
                : build("postgres", "infra/containers/postgres-stand-in.Containerfile", "infra/containers");
    }

    private String build(String name, String file, String context) {
        String tag = "localhost/ciconia-test/" + name + ":latest";
        ProcessBuilder command = new ProcessBuilder(new ArrayList<>(builder));
        command.command()
                .addAll(List.of(
                        "--tag",
                        tag,
                        "--file",
                        Run.HOME.resolve(file).toString(),
                        "--build-arg",
                        "PROGRAM=" + name,
                        Run.HOME.resolve(context).toString()));
        Run.of(command).succeeded();
        return tag;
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
