package org.ciconia.system.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The commands that change a running node's parties. */
@UsesSharedDemo
class RegistryIT {

    private final Demo demo = Demo.shared();
    private final DemoAdmin es = new DemoAdmin(demo, Server.NODE_ES);

    private final String spare = demo.url(Server.IDP_MOCK) + "/es2/metadata/idp";

    @AfterEach
    void reset() {
        es.reset();
    }

    @Test
    void theCommandsInTheManualEndInALoginThroughTheNewIdp() throws IOException {
        List<String> commands = Files.readString(Run.HOME.resolve("docs/registering.md"))
                .split("```")[1]
                .lines()
                .filter(line -> line.startsWith("./ciconia"))
                .toList();
        assertThat(commands).hasSizeBetween(3, 5);
        String last = "";
        for (String command : commands) {
            last = demo.ciconia(Pattern.compile("\"([^\"]*)\"|\\S+")
                            .matcher(command.replace("http://localhost:8440", demo.url(Server.IDP_MOCK)))
                            .results()
                            .skip(1)
                            .map(word -> word.group().replace("\"", ""))
                            .toArray(String[]::new))
                    .succeeded()
                    .out();
        }
        assertThat(last).contains("/es2/saml/sso", "Signed in at level substantial");
    }

    @Test
    void theCommandChangesASubjectInUseOnlyWithYes() {
        es.add("idp", "in-use", spare, "level", "high", "enabled", true).ok();
        assertThat(through("in-use").succeeded()).isTrue();

        Run refused = demo.ciconia("idp", "update", "in-use", "--subject", "uid", "--node", "ES");
        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("would get another identifier", "--yes");
        assertThat(es.get("/api/parties/in-use").at("/definition/subject").isMissingNode())
                .isTrue();

        demo.ciconia("idp", "update", "in-use", "--subject", "uid", "--node", "ES", "--yes")
                .succeeded();
        assertThat(es.get("/api/parties/in-use").at("/definition/subject").asString())
                .isEqualTo("uid");
        Run back = demo.ciconia("idp", "rollback", "in-use", "--to", "1", "--node", "ES", "--yes")
                .succeeded();
        assertThat(back.err()).contains("This affects");
        assertThat(back.out()).contains("subject: uid → (not set)");
    }

    @Test
    void everyChangeIsKeptAndCanBeUndone(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("idp.xml"), idp("kept").metadata(), StandardCharsets.UTF_16);
        demo.ciconia(
                        "idp",
                        "add",
                        file.toString(),
                        "--node",
                        "ES",
                        "--id",
                        "kept",
                        "--level",
                        "3",
                        "--force-authn=false",
                        "--attributes",
                        "sn=surname")
                .succeeded();
        demo.ciconia("idp", "update", "kept", "--node", "es", "--level", "high", "--unset", "attributes")
                .succeeded();
        assertThat(demo.ciconia("idp", "remove", "kept", "--node", "ES", "--if-version", "1")
                        .err())
                .contains("Someone else has changed");
        demo.ciconia("idp", "remove", "kept", "--node", "ES").succeeded();
        assertThat(demo.ciconia("idp", "list", "--removed", "--node", "ES")
                        .succeeded()
                        .out())
                .contains("ciconia idp rollback kept --to 2");
        JsonNode restored = demo.ciconia("idp", "rollback", "kept", "--to", "1", "--node", "ES", "--json")
                .succeeded()
                .json();

        assertThat(restored.get("level").asString()).isEqualTo("substantial");
        assertThat(restored.at("/definition/forceAuthn").asBoolean(true)).isFalse();
        assertThat(restored.get("findings"))
                .isEqualTo(demo.ciconia("idp", "check", file.toString(), "--offline", "--json")
                        .json()
                        .get("findings"))
                .isNotEmpty();
        JsonNode history = es.get("/api/parties/kept/history");
        assertThat(history.findValuesAsString("action"))
                .containsExactly("back to 1: add", "remove", "change level, attributes", "add");
        assertThat(history.findValuesAsString("actor")).containsOnly("token");
    }

    @Test
    void aFileIsAppliedWholeOrNotAtAll(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.xml"), idp("a").metadata());
        String good = "parties:\n- {name: a, kind: idp, metadata: a.xml, display-name: No}\n";
        JsonNode before = names();

        assertThat(apply(folder, good, "--dry-run").succeeded().out()).contains("add a");
        assertThat(apply(folder, good + "- {name: b, kind: idp, metadata: a.xml}")
                        .err())
                .contains("a and b are both urn:test:idp:a");
        assertThat(apply(folder, good + "- {name: b, kind: idp, levle: high}").err())
                .contains("party 2: 'levle' is not a setting");
        assertThat(names()).isEqualTo(before);

        apply(folder, good).succeeded();
        assertThat(es.get("/api/parties/a").get("displayName").asString()).isEqualTo("No");
        assertThat(apply(folder, good).succeeded().out()).contains("keep a");
    }

    @Test
    void anEmptyListOfTokensSaysSo() {
        assertThat(demo.ciconia("token", "list", "--node", "EL").succeeded().out())
                .contains("There is no named token");
    }

    @Test
    void aPinnedSignerMustHaveSigned() {
        assertThat(es.add("idp", "pinned", spare, "signer", pem("de-signing-1")).errors())
                .containsExactly("metadata-not-trusted");
        es.add("idp", "pinned", spare, "signer", pem("es2-signing-1")).ok();
    }

    private String pem(String key) {
        return Certificates.pem(demo.key(Server.IDP_MOCK, key).certificate());
    }

    private Run apply(Path folder, String yaml, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("parties.yml"), yaml);
        return demo.ciconia(Stream.concat(Stream.of("apply", file.toString(), "--node", "ES"), Stream.of(options))
                .toArray(String[]::new));
    }

    private JsonNode names() {
        return JsonMapper.shared().valueToTree(es.get("/api/parties").findValuesAsString("name"));
    }

    private Outcome through(String idp) {
        try (Journey journey = new Journey(
                demo,
                new LoginChoices(Country.of("ES"), null, "lucia", null, idp),
                demo.url(Server.PORTAL) + "/services/address")) {
            return journey.finish();
        }
    }

    private static HandmadeIdp idp(String name) {
        return new HandmadeIdp(name);
    }
}
