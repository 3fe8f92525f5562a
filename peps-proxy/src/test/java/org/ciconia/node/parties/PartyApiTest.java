package org.ciconia.node.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.HandmadeIdp;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Changing a running node's parties through its API. */
class PartyApiTest {
    private final AdminApi admin = TestNode.SERVER.admin();

    @BeforeEach
    void reset() {
        TestNode.reset();
    }

    @Test
    void anIdpMovesOnlyWhenThatIsConfirmed() {
        admin.add("idp", "moved-idp", new HandmadeIdp("before").metadata()).ok();
        assertThat(admin.change(
                                "moved-idp",
                                Map.of(
                                        "metadata",
                                        new HandmadeIdp("after").metadata(),
                                        "entityId",
                                        "urn:test:idp:after"))
                        .body())
                .contains("moved-from urn:test:idp:before");
        admin.change(
                        "moved-idp",
                        Map.of("metadata", new HandmadeIdp("after").metadata(), "movedFrom", "urn:test:idp:before"))
                .ok();
        assertThat(admin.call("POST", "/api/parties/moved-idp/rollback?from=1&to=1", null)
                        .status())
                .isEqualTo(409);
        assertThat(admin.call("POST", "/api/parties/moved-idp/rollback?from=2&to=1", null)
                        .ok()
                        .at("/entityIds/0")
                        .asString())
                .isEqualTo("urn:test:idp:before");
    }

    @Test
    void ofConcurrentEditsOneWins() {
        String version = admin.add("idp", "contested", new HandmadeIdp("contested").metadata())
                .ok()
                .get("version")
                .asString();
        List<CompletableFuture<AdminApi.Reply>> edits = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> admin.call(
                                "PATCH",
                                "/api/parties/contested",
                                Map.of("displayName", "Edit " + i),
                                "If-Match",
                                version),
                        job -> new Thread(job).start()))
                .toList();
        assertThat(edits.stream().map(edit -> edit.join().status()).sorted())
                .containsExactly(200, 409, 409, 409, 409, 409, 409, 409);
        assertThat(admin.call("PATCH", "/api/parties/contested", Map.of("level", "high"))
                        .status())
                .isEqualTo(428);
    }

    @Test
    void aRefusedChangeLeavesThePartyAsItWas() {
        JsonNode before =
                admin.add("idp", "steady", new HandmadeIdp("steady").metadata()).ok();
        Stream.of(
                        Map.of("level", "highest"),
                        Map.of("metadata", "<html/>"),
                        Map.of("metadata", new HandmadeIdp("stranger").metadata()),
                        Map.of("country", "FR"),
                        Map.of("attributes", "sn=nothing"),
                        Map.of("kind", "sp"))
                .forEach(change -> assertThat(admin.change("steady", change).status())
                        .as("%s", change.keySet())
                        .isBetween(400, 422));
        assertThat(admin.get("/api/parties/steady")).isEqualTo(before);
    }

    @Test
    void theAdminPortAnswersOnlyHealthWithoutAToken() {
        assertThat(AdminApi.send("GET", admin.url() + "/health", null).status()).isEqualTo(200);
        for (String path : List.of(
                "/",
                "/metrics",
                "/api",
                "/api/parties",
                "/api/openapi.json",
                "/assets/ciconia.css",
                "/health/../api/parties",
                "/metadata/idp")) {
            assertThat(AdminApi.send("GET", admin.url() + path, null, "Authorization", "Bearer wrong")
                            .status())
                    .as(path)
                    .isEqualTo(401);
        }
        assertThat(AdminApi.send("GET", TestNode.URL + "/api/parties", null, "Authorization", "Bearer " + admin.token())
                        .status())
                .isEqualTo(404);
    }

    @Test
    void everyRouteThatOpenApiDescribesExists() {
        JsonNode paths = admin.get("/api/openapi.json").get("paths");
        assertThat(paths.size()).isGreaterThan(10);
        paths.forEachEntry((path, methods) -> methods.propertyNames().forEach(method -> {
            AdminApi.Reply reply = admin.call(
                    method.toUpperCase(Locale.ROOT),
                    path.replaceAll("\\{\\w+}", "nobody"),
                    method.matches("get|delete") ? null : "{}");
            assertThat(reply.body()).as("%s %s", method, path).matches("(?s)[\\[{].*");
            assertThat(reply.status()).isLessThan(500);
        }));
    }
}
