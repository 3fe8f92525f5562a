package org.ciconia.system.containers;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Bind;
import com.github.dockerjava.api.model.Network.Ipam;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.system.support.Cli;
import org.ciconia.system.support.Demo;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.startupcheck.OneShotStartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.AbstractWaitStrategy;

/** Our images, set up as the Compose file does it, with the mock in Keycloak's place. */
@Order(3)
class ContainersIT {
    private static final List<String> VOLUMES = List.of("node", "portal", "idp", "apache", "postgres", "authority");
    private static final String INFRA = Run.HOME.resolve("infra") + ":/infra:ro";

    private final int port = Demo.freeBlock();
    private final String run = "ciconia-test-" + UUID.randomUUID() + "-";
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private Network network;
    private ContainerEngine engine;
    private String cli;

    @Test
    void aLoginPassesThroughApacheAndTwoInstances(@TempDir Path folder) throws Exception {
        prepare();
        GenericContainer<?> postgres = container("postgres", engine.postgres(), run + "postgres:/secret")
                .withEnv(Map.of("POSTGRES_USER", "ciconia", "POSTGRES_PASSWORD_FILE", "/secret/password"));
        postgres.start();
        String nodeImage = engine.program("peps-proxy");
        List<GenericContainer<?>> nodes = Stream.of("node-1", "node-2")
                .<GenericContainer<?>>map(
                        name -> container(name, nodeImage, run + "node:/data").withEnv("CICONIA_ALLOWTESTIDPS", "true"))
                .toList();
        startHealthy(nodes);
        startHealthy(List.of(
                container("portal", engine.program("sp-portal"), run + "portal:/data"),
                container("idp", engine.program("idp-mock"), run + "idp:/data", INFRA)
                        .withEnv("SPRING_APPLICATION_JSON", """
            {"ciconia": {"name": "idp", "display-name": "Test IdP", "demo": true, "public-url": "https://localhost:%d", "database": "idp.db",
              "citizens": "/infra/rehearsal/citizens.csv", "fetch.allow": ["fd00:c1c0::/64", "10.213.84.0/24"], "idps": [{"country": "ES", "keys.folder": "keys"}],
              "parties": [{"name": "node", "kind": "sp", "country": "ES", "metadata": "http://node-1:8080/metadata/sp"}]}}""".formatted(port + 40))));
        beside(nodes.get(0), """
            sed -n '/BEGIN CERT/,$p' /out/idp/keys/signing-1.pem >/tmp/idp.pem
            ciconia sp add http://portal:8080/metadata/sp --signer /out/node/portal-signer.pem --id portal --profile stork --enable $admin
            ciconia idp add http://idp:8080/es/metadata/idp --signer /tmp/idp.pem --id mock --level high --enable $admin""");
        GenericContainer<?> apache = container("apache", engine.apache(), run + "apache:/data");
        apache.setPortBindings(IntStream.of(0, 20, 40)
                .mapToObj(offset -> "127.0.0.1:" + (port + offset) + ":" + (8400 + offset))
                .toList());
        apache.start();

        Path ca = Files.writeString(
                folder.resolve("ca.pem"),
                apache.execInContainer("cat", "/data/certificate.pem").getStdout());
        for (int i = 0; i < 2; i++) {
            assertThat(engine.beside(Cli.process(
                                    folder,
                                    "login",
                                    "--ipv4",
                                    "--portal",
                                    "https://localhost:" + port,
                                    "--ca",
                                    ca.toString()))
                            .succeeded()
                            .out())
                    .contains("Inventada");
        }
        assertThat(beside(nodes.get(0), "ciconia audit verify $admin"))
                .contains("node-1:8080", "node-2:8080", "is intact")
                .doesNotContain(" 0 records");
        assertContained(nodes, apache);
    }

    private static void assertContained(List<GenericContainer<?>> nodes, GenericContainer<?> apache) throws Exception {
        assertThat(nodes.get(0)
                        .execInContainer("sh", "-c", "id -u; grep -c xmlsec /opt/ciconia/sbom.cdx.json")
                        .getStdout())
                .matches("10001\n[1-9]\\d*\n");
        assertThat(nodes.get(1)
                        .execInContainer(
                                "bash",
                                "-c",
                                "for port in 8080 8081; do (: <>/dev/tcp/node-1/$port) && echo $port; done; ls keys")
                        .getStdout())
                .as("the ports that are open to the network, and the node's keys")
                .contains("8080", "signing-1.pem")
                .doesNotContain("8081", "authority.pem");
        assertThat(apache.execInContainer("getent", "hosts", "node-2").getStdout())
                .startsWith("fd00:c1c0:");
    }

    private void prepare() throws IOException {
        engine = new ContainerEngine();
        started.push(engine);
        network = Network.builder()
                .enableIpv6(true)
                .createNetworkCmdModifier(command -> command.withIpam(new Ipam()
                        .withConfig(
                                new Ipam.Config().withSubnet("fd00:c1c0::/64"),
                                new Ipam.Config().withSubnet("10.213.84.0/24"))))
                .build();
        started.push(network);
        cli = engine.program("cli");
        VOLUMES.forEach(name -> started.push(() -> DockerClientFactory.instance()
                .client()
                .removeVolumeCmd(run + name)
                .exec()));
        // The second run finds the volumes as the first release left them.
        finish(job("""
            sh /infra/containers/prepare.sh
            mv /out/authority/authority.pem /out/node/keys/
            sed -i '/web-tier-secret/a\\  listen.admin-addresses: "::"' /out/node/settings.yml
            sh /infra/containers/prepare.sh
            test -s /out/authority/authority.pem
            ciconia keys create signing --folder /out/idp/keys"""));
    }

    /** Runs the script in the node's network namespace, because the admin port can be reached only from there. */
    private String beside(GenericContainer<?> node, String script) {
        GenericContainer<?> job = job(script).withNetwork(null).withNetworkMode("container:" + node.getContainerId());
        job.setNetworkAliases(List.of());
        return finish(job.withCreateContainerCmdModifier(command -> command.withHostName("")));
    }

    private GenericContainer<?> job(String script) {
        return container(
                        "job",
                        cli,
                        Stream.concat(Stream.of(INFRA), VOLUMES.stream().map(name -> run + name + ":/out/" + name))
                                .toArray(String[]::new))
                .withEnv("admin", "--admin-url http://localhost:8081 --token-file /out/node/admin.token")
                .withCreateContainerCmdModifier(command -> command.withEntrypoint(
                        "sh", "-ec", "ciconia() { java -jar /opt/ciconia/app.jar \"$@\"; }\n" + script))
                .withStartupCheckStrategy(new OneShotStartupCheckStrategy().withTimeout(Duration.ofMinutes(3)));
    }

    private static String finish(GenericContainer<?> job) {
        job.start();
        return job.getLogs();
    }

    private GenericContainer<?> container(String name, String image, String... mounts) {
        GenericContainer<?> container = new GenericContainer<>(image);
        started.push(container);
        return container
                .withImagePullPolicy(wanted -> !image.startsWith("localhost/"))
                .withNetwork(network)
                .withNetworkAliases(name)
                .withEnv(Map.of(
                        "PORTAL_PORT",
                        "" + port,
                        "NODE_PORT",
                        "" + (port + 20),
                        "JAVA_TOOL_OPTIONS",
                        "-XX:TieredStopAtLevel=1"))
                .withLogConsumer(frame -> System.out.print(
                        frame.getUtf8String().matches("(?s).*(WARN|ERROR|ciconia:).*")
                                ? name + ": " + frame.getUtf8String()
                                : ""))
                .withCreateContainerCmdModifier(command -> command.withHostName(name)
                        .getHostConfig()
                        .withBinds(Stream.of(mounts).map(Bind::parse).toList()))
                .waitingFor(new AbstractWaitStrategy() {
                    @Override
                    protected void waitUntilReady() {
                        // Under podman, the published ports are in another network namespace than this test.
                    }
                });
    }

    /** Waits for the image's own health check, which podman does not run by itself without systemd. */
    private static void startHealthy(List<GenericContainer<?>> servers) {
        servers.forEach(GenericContainer::start);
        for (GenericContainer<?> server : servers) {
            List<String> check =
                    server.getContainerInfo().getConfig().getHealthcheck().getTest();
            Await.until(server.getDockerImageName() + " is healthy", () -> {
                try {
                    return server.execInContainer(check.stream().skip(1).toArray(String[]::new))
                                    .getExitCode()
                            == 0;
                } catch (IOException | InterruptedException e) {
                    throw new AssertionError(server.getLogs(), e);
                }
            });
        }
    }

    @AfterEach
    void removeEverything() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }
}
