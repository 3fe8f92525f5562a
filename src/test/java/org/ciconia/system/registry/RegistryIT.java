package org.ciconia.system.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Api;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Forger;
import org.ciconia.system.support.HandmadeIdp;
import org.ciconia.system.support.HandmadeSp;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Message;
import org.ciconia.system.support.Run;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Changing a running node's parties. */
class RegistryIT {
    private static final Credential KEY = new KeyMaker(Clock.systemUTC()).forMessages("key");

    private final Demo demo = Demo.shared();
    private final Api es = new Api(demo, Server.NODE_ES);
    private final Api de = new Api(demo, Server.NODE_DE);
    private final String spare = demo.url(Server.IDP_MOCK) + "/es2/metadata/idp";

    @AfterEach
    void reset() {
        es.reset();
        de.reset();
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
    void twoIdpsThatAssertTheSameSubjectYieldTwoCitizens() {
        es.add("idp", "second", spare, "level", "high", "enabled", true).ok();
        List<String> second = through("second").attributes().get("eIdentifier");
        assertThat(second).hasSize(1).isNotEqualTo(through("mock").attributes().get("eIdentifier"));

        es.reset();
        es.add("idp", "renamed", spare, "level", "high", "enabled", true).ok();
        assertThat(through("renamed").attributes().get("eIdentifier")).isEqualTo(second);
        assertThat(es.get("/api/parties/renamed").at("/outcomes/success").asInt())
                .isOne();
    }

    @Test
    void noPostedChoiceReachesADraft() {
        es.add("idp", "draft", spare, "level", "high").ok();
        es.add(
                        "idp",
                        "other",
                        idp("other").metadata(),
                        "level",
                        "high",
                        "enabled",
                        true,
                        "displayName",
                        "<b>Bold</b> & co")
                .ok();
        try (Journey journey = Journey.spanish()) {
            assertThat(journey.until("[name=idp]").page().select("[name=idp]").eachText())
                    .containsExactly("Test identity provider", "<b>Bold</b> & co");
        }
        assertThat(through("draft").problem()).isEqualTo("idp-unavailable");
    }

    @Test
    void scopingReachesAnIdpOnlyOnceItIsEnabled() throws Exception {
        HandmadeSp sp = new HandmadeSp("saml", KEY);
        de.add("sp", "shop", sp.metadata(), "enabled", true).ok();
        de.add("idp", "scoped", idp("scoped").metadata(), "level", "high").ok();
        assertThat(Message.in(scopedBy(sp).next().orElseThrow()).statusCodes()).contains("NoSupportedIDP");
        de.call("POST", "/api/parties/scoped/enable", null).ok();
        assertThat(scopedBy(sp).redirect()).hasPath("/scoped/sso");
    }

    @Test
    void aServiceGetsNoMoreThanItMayAskFor() throws Exception {
        String code = "level-not-allowed";
        HandmadeSp sp = new HandmadeSp("saml", KEY);
        assertThat(de.add("sp", "shop", sp.metadata(), "allowedAttributes", "dateOfBirth")
                        .errors())
                .containsExactly("attribute-not-allowed");
        assertThat(de.add("sp", "shop", sp.metadata(), "allowedAttributes", List.of())
                        .status())
                .isEqualTo(400);
        de.add("sp", "shop", sp.metadata(), "enabled", true, "level", "low", "allowedAttributes", "surname")
                .ok();
        try (Journey journey = Journey.spanish()) {
            assertThat(sp.login(demo, journey, sp.request(demo.url(Server.NODE_DE) + "/saml/sso"))
                            .find("StatusMessage")
                            .getTextContent())
                    .startsWith(code);
        }
        assertThat(de.get("/api/parties/shop").at("/outcomes/" + code).asInt()).isOne();

        de.change("shop", Map.of("level", "high")).ok();
        try (Journey journey = Journey.spanish()) {
            assertThat(sp.login(demo, journey, sp.request(demo.url(Server.NODE_DE) + "/saml/sso"))
                            .attributeNames())
                    .containsExactlyInAnyOrder("PersonIdentifier", "CurrentFamilyName");
        }
    }

    @Test
    void aTransientNameIdBringsNoLastingIdentifier() throws Exception {
        HandmadeSp sp = new HandmadeSp("saml", KEY);
        de.add("sp", "kiosk", sp.metadata(), "enabled", true).ok();
        Message request = sp.request(demo.url(Server.NODE_DE) + "/saml/sso");
        request.root()
                .insertBefore(
                        request.create(
                                "<NameIDPolicy xmlns='urn:oasis:names:tc:SAML:2.0:protocol' Format='urn:oasis:names:tc:SAML:2.0:nameid-format:transient'/>"),
                        request.find("RequestedAuthnContext"));
        try (Journey journey = Journey.spanish()) {
            assertThat(sp.login(demo, journey, request).xml())
                    .contains("Castañeda")
                    .doesNotContain("ES/DE/");
        }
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
        demo.ciconia("idp", "rollback", "in-use", "--to", "1", "--node", "ES", "--yes")
                .succeeded();
    }

    @Test
    void anIdpMovesOnlyWhenThatIsConfirmed() {
        es.add("idp", "mover", idp("before").metadata()).ok();
        assertThat(es.change("mover", Map.of("metadata", idp("after").metadata(), "entityId", "urn:test:idp:after"))
                        .body())
                .contains("moved-from urn:test:idp:before");
        es.change("mover", Map.of("metadata", idp("after").metadata(), "movedFrom", "urn:test:idp:before"))
                .ok();
        assertThat(es.call("POST", "/api/parties/mover/rollback?from=1&to=1", null)
                        .status())
                .isEqualTo(409);
        assertThat(es.call("POST", "/api/parties/mover/rollback?from=2&to=1", null)
                        .ok()
                        .at("/entityIds/0")
                        .asString())
                .isEqualTo("urn:test:idp:before");
    }

    @Test
    void ofConcurrentEditsOneWins() {
        String version = es.add("idp", "contested", idp("contested").metadata())
                .ok()
                .get("version")
                .asString();
        List<CompletableFuture<Api.Reply>> edits = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> es.call(
                                "PATCH",
                                "/api/parties/contested",
                                Map.of("displayName", "Edit " + i),
                                "If-Match",
                                version),
                        job -> new Thread(job).start()))
                .toList();
        assertThat(edits.stream().map(edit -> edit.join().status()).sorted())
                .containsExactly(200, 409, 409, 409, 409, 409, 409, 409);
        assertThat(es.call("PATCH", "/api/parties/contested", Map.of("level", "high"))
                        .status())
                .isEqualTo(428);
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
        demo.ciconia("idp", "remove", "kept", "--node", "ES").succeeded();
        JsonNode restored = demo.ciconia("idp", "rollback", "kept", "--to", "1", "--node", "ES", "--json")
                .succeeded()
                .json();

        assertThat(restored.get("level").asString()).isEqualTo("substantial");
        assertThat(restored.at("/definition/forceAuthn").asBoolean(true)).isFalse();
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
    void aRefusedChangeLeavesThePartyAsItWas() {
        JsonNode before = es.add("idp", "steady", idp("steady").metadata()).ok();
        Stream.of(
                        Map.of("level", "highest"),
                        Map.of("metadata", "<html/>"),
                        Map.of("metadata", idp("stranger").metadata()),
                        Map.of("country", "FR"),
                        Map.of("attributes", "sn=nothing"),
                        Map.of("kind", "sp"))
                .forEach(change -> assertThat(es.change("steady", change).status())
                        .as("%s", change.keySet())
                        .isBetween(400, 422));
        assertThat(es.get("/api/parties/steady")).isEqualTo(before);
    }

    @Test
    void theAdminPortAnswersOnlyHealthWithoutAToken() {
        assertThat(Api.send("GET", es.url() + "/health", null).status()).isEqualTo(200);
        for (String path : List.of(
                "/",
                "/metrics",
                "/api",
                "/api/parties",
                "/api/openapi.json",
                "/assets/ciconia.css",
                "/health/../api/parties",
                "/metadata/idp")) {
            assertThat(Api.send("GET", es.url() + path, null, "Authorization", "Bearer wrong")
                            .status())
                    .as(path)
                    .isEqualTo(401);
        }
        assertThat(Api.send(
                                "GET",
                                demo.url(Server.NODE_ES) + "/api/parties",
                                null,
                                "Authorization",
                                "Bearer " + es.token())
                        .status())
                .isEqualTo(404);
    }

    @Test
    void everyRouteThatOpenApiDescribesExists() {
        JsonNode paths = es.get("/api/openapi.json").get("paths");
        assertThat(paths.size()).isGreaterThan(10);
        paths.forEachEntry((path, methods) -> methods.propertyNames().forEach(method -> {
            Api.Reply reply = es.call(
                    method.toUpperCase(Locale.ROOT),
                    path.replaceAll("\\{\\w+}", "nobody"),
                    method.matches("get|delete") ? null : "{}");
            assertThat(reply.body()).as("%s %s", method, path).matches("(?s)[\\[{].*");
            assertThat(reply.status()).isLessThan(500);
        }));
    }

    private Run apply(Path folder, String yaml, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("parties.yml"), yaml);
        return demo.ciconia(Stream.concat(Stream.of("apply", file.toString(), "--node", "ES"), Stream.of(options))
                .toArray(String[]::new));
    }

    private JsonNode names() {
        return JsonMapper.shared().valueToTree(es.get("/api/parties").findValuesAsString("name"));
    }

    private Arrival scopedBy(HandmadeSp sp) throws Exception {
        String sso = demo.url(Server.NODE_DE) + "/saml/sso";
        Message request = sp.request(sso);
        request.root()
                .appendChild(
                        request.create(
                                "<Scoping xmlns='urn:oasis:names:tc:SAML:2.0:protocol'><IDPList><IDPEntry ProviderID='urn:test:idp:scoped'/></IDPList></Scoping>"));
        try (Journey journey = Journey.spanish()) {
            return journey.open(Forger.posting(sso, sp.forger().sign(request)));
        }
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
        return new HandmadeIdp(name, KEY, KEY);
    }
}
