package org.ciconia.system.operating;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ciconia.system.support.Demo;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The archive, on a Java runtime with no compiler. */
@Order(10)
class ArchiveIT {
    private static Path home;
    private static Path runtime;

    @BeforeAll
    static void unpack() throws IOException {
        Path folder = Files.createTempDirectory(Run.scratch(), "archive");
        Run.of(
                        Prerequisites.tool("unzip"),
                        "-q",
                        Run.HOME.resolve("dist/target/ciconia.zip").toString(),
                        "-d",
                        folder.toString())
                .succeeded();
        home = folder.resolve("ciconia");
        runtime = folder.resolve("jre");
        Prerequisites.file(System.getProperty("java.home") + "/jmods");
        Run.of(
                        Run.java().replaceFirst("java$", "jlink"),
                        "--add-modules",
                        "java.se,jdk.crypto.ec,jdk.crypto.cryptoki,jdk.httpserver,jdk.localedata,jdk.management,jdk.net,jdk.unsupported,jdk.zipfs",
                        "--output",
                        runtime.toString())
                .succeeded();
    }

    @Test
    @Tag("drill")
    void runsTheDemo() throws IOException {
        assertThat(script("trap 'ciconia down' EXIT\nciconia up --detach --base-port " + Demo.freeBlock()
                        + "\nciconia login --country EL"))
                .contains("Signed in at level");
    }

    @Test
    void theDeploymentGuideEndsInALogin() throws IOException {
        Prerequisites.tool("curl");
        int base = Demo.freeBlock();
        String guide = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(home.resolve("docs/deploying.md")))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        String moved = Pattern.compile("\\b94(\\d\\d)\\b")
                .matcher(guide)
                .replaceAll(port -> String.valueOf(base + Integer.parseInt(port.group(1))));

        assertThat(script("trap 'kill $(jobs -p); wait' EXIT\n" + moved))
                .contains(
                        "Signed in at level",
                        "Inventada",
                        "es-authority/authority.pem",
                        // The keys, a peer's trust, two parties, and the login's four messages.
                        "8 records",
                        "The trail is intact.");
    }

    @Test
    void theLoadKitMeasuresANodeAloneWithoutMaven(@TempDir Path out) throws IOException {
        script("ciconia knee --tier=node --apache=false --warm-up=1s --rates=1,2 --step=2s --out=" + out);

        JsonNode result = JsonMapper.shared().readTree(out.resolve("result.json"));
        assertThat(result.get("hops").findValuesAsString("request")).contains("POST /saml/sso", "POST /saml/acs");
        assertThat(result.get("cpu").findValuesAsString("process")).containsOnly("node", "generator");
        assertThat(result.at("/conditions/stillWarming").asBoolean()).isTrue();
        assertThat(result.get("sizing").isNull()).isTrue();
        assertThat(Files.readAllLines(out.resolve("samples.csv"))).anyMatch(line -> line.endsWith(","));
        assertThat(out.resolve("report.html")).isNotEmptyFile();
    }

    @Test
    void aSlowServerOfKnownCapacityFailsAGateForTooFewSamples(@TempDir Path out) throws IOException {
        script(
                "ciconia knee --workload=known --workers=2 --service=1500ms --budget=40s --max-rate=2 --at-least=0.2 --out="
                        + out + " && exit 1; true");

        assertThat(JsonMapper.shared()
                        .readTree(out.resolve("result.json"))
                        .get("verdict")
                        .asString())
                .isEqualTo("too-few-samples");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cli", "sp-portal", "peps-proxy", "idp-mock", "loadtest"})
    void eachJarListsWhatItHolds(String program) throws IOException {
        try (var jar = java.nio.file.FileSystems.newFileSystem(home.resolve("lib/" + program + "-app.jar"))) {
            assertThat(JsonMapper.shared()
                            .readTree(Files.readString(jar.getPath("META-INF/sbom/application.cdx.json")))
                            .get("components")
                            .findValuesAsString("name"))
                    .contains("xmlsec", "saml-core");
        }
    }

    private static String script(String lines) throws IOException {
        ProcessBuilder shell = new ProcessBuilder(Prerequisites.tool("bash"), "-ec", lines)
                .directory(Files.createTempDirectory(Run.scratch(), "work").toFile());
        shell.environment()
                .putAll(Map.of(
                        "CICONIA",
                        home.toString(),
                        "JAVA_HOME",
                        runtime.toString(),
                        "JAVA_TOOL_OPTIONS",
                        "-XX:TieredStopAtLevel=1",
                        "PATH",
                        home + ":" + runtime.resolve("bin") + ":/usr/bin:/bin"));
        return Run.of(shell).succeeded().out();
    }
}
