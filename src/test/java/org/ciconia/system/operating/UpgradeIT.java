package org.ciconia.system.operating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.command.node.AdminClient;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A node opens all that commit 8c7103b stored. The dump also notes the identifiers that the parties got at the time. */
@Order(15)
class UpgradeIT {
    private static final Path DUMP = Run.HOME.resolve("src/test/data/node-8c7103b.sql");
    private static final List<String> RELEASED_MIGRATIONS = List.of(
            "web-core/src/main/resources/db/migration/V1__parties_and_logins.sql",
            "peps-proxy/src/main/resources/db/migration/V3__audit.sql");
    private static final List<String> LASTING = List.of(
            "SELECT name || version || state FROM parties ORDER BY name",
            "SELECT name || version || made_at || actor || action || state FROM party_changes ORDER BY name, version",
            "SELECT entity_id || namespace FROM namespaces ORDER BY entity_id",
            "SELECT mac FROM audit WHERE instance = 'released' AND event LIKE 're%' ORDER BY seq");
    private static final Credential KEY = new KeyMaker(Clock.systemUTC()).onCurve("partner");

    private List<List<String>> stored;

    @ParameterizedTest
    @ValueSource(strings = {"SQLite", "PostgreSQL"})
    void aNodeOfTheLastReleaseGoesOnWhereItStopped(String database) throws IOException {
        try (RealNode node = RealNode.prepared(database.equals("PostgreSQL"), this::asReleased)) {
            AdminClient admin = node.server().admin();
            assertThat(LASTING.stream().map(node::sql))
                    .isEqualTo(stored)
                    .allSatisfy(rows -> assertThat(rows).isNotEmpty());
            assertThat(admin.call("GET", "/api/audit/verify").get("intact").asBoolean())
                    .isTrue();
            assertThatThrownBy(() -> change(admin, "national-idp", Map.of("subject", "urn:test:number")))
                    .isInstanceOfSatisfying(
                            AdminClient.Refused.class,
                            refused -> assertThat(refused.answer().toString())
                                    .contains("confirmation-needed", "would get another identifier"));

            // Their private keys were not kept, so the parties roll to a new one.
            UpgradePartners partners = new UpgradePartners(KEY, node.server().local("https://node.invalid"));
            Stream.concat(Stream.of("national-idp"), UpgradePartners.REQUESTERS.stream())
                    .forEach(name -> change(admin, name, Map.of("metadata", partners.metadata(name))));
            String[] cookie = noted("cookie").split("=");
            partners.cookies().put(cookie[0], cookie[1]);
            assertThat(partners.finish(noted("open request"))).isEqualTo(noted("identifier at bank"));
            for (String requester : UpgradePartners.REQUESTERS) {
                assertThat(partners.finish(partners.begin(requester))).isEqualTo(noted("identifier at " + requester));
            }

            JsonNode verdict = admin.call("GET", "/api/audit/verify");
            assertThat(verdict.get("intact").asBoolean()).isTrue();
            assertThat(verdict.findValuesAsString("instance")).containsExactly("released");
            assertThat(node.file("keys")).isDirectoryContaining("glob:**/had-database-*");
        }
    }

    private void asReleased(RealNode node) throws IOException {
        Files.writeString(node.file("keys/identifier.secret"), noted("identifier.secret"));
        Files.writeString(node.file("keys/audit.secret"), noted("audit.secret"));
        Files.writeString(node.file("trust/EL.pem"), Certificates.pem(KEY.certificate()));
        Files.writeString(
                node.file("settings.properties"),
                "ciconia.parties=\nciconia.audit.instance=released\nciconia.audit.retention=36500d");
        for (String migration : RELEASED_MIGRATIONS) {
            run(Run.HOME.resolve(migration), node);
        }
        run(DUMP, node);
        // The login was open when the dump was made.
        node.sql("UPDATE logins SET expires_at = " + (System.currentTimeMillis() + 3_600_000));
        stored = LASTING.stream().map(node::sql).toList();
    }

    private static void run(Path script, RealNode node) throws IOException {
        Stream.of(Files.readString(script).replaceAll("(?m)^\\s*--.*", "").split(";\\R"))
                .filter(statement -> !statement.isBlank())
                .forEach(node::sql);
    }

    private static void change(AdminClient admin, String name, Map<String, String> change) {
        admin.patch(
                AdminClient.party(name),
                admin.call("GET", AdminClient.party(name)).get("version").asInt(),
                change);
    }

    private static String noted(String name) throws IOException {
        String start = "-- " + name + ": ";
        return Files.readAllLines(DUMP).stream()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow()
                .substring(start.length());
    }
}
