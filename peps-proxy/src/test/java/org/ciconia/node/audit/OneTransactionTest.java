package org.ciconia.node.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.Crypto.Hmac;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.node.identifier.Secrets;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A step's writes and its audit record are stored together, or not at all. */
@Timeout(120)
class OneTransactionTest {
    private static final Secrets SECRETS = new Secrets("identifier", new Hmac("audit"));

    private JdbcClient db;
    private AuditStore store;
    private AuditTrail trail;

    @BeforeEach
    void open(@TempDir Path folder) {
        DataSource database = new DriverManagerDataSource("jdbc:sqlite:" + folder.resolve("node.db"));
        Flyway.configure().dataSource(database).load().migrate();
        db = JdbcClient.create(database);
        db.sql("CREATE TABLE steps (name TEXT)").update();
        store = AuditStore.in(database, SECRETS);
        trail = new AuditTrail(store, "host:8412", Clock.systemUTC());
    }

    @Test
    void aStepWhoseRecordCannotBeStoredLeavesNothing() {
        db.sql("CREATE TRIGGER full BEFORE INSERT ON audit BEGIN SELECT RAISE(ABORT, 'no room'); END")
                .update();
        assertThatThrownBy(() -> step("lost", () -> {})).hasMessageContaining("no room");

        db.sql("DROP TRIGGER full").update();
        step("kept", () -> {});

        assertStored("kept");
    }

    @Test
    void aRefusedStepDoesNotTakeOthersOfItsTransactionWithIt() {
        CompletableFuture<Void> before;
        CompletableFuture<Void> refused;
        CompletableFuture<Void> after;
        // While the trail is busy, the three queue up for one transaction.
        synchronized (trail) {
            before = queued("before", () -> {});
            refused = queued("refused", () -> {
                throw new Refusal(ErrorCode.MESSAGE_REPLAYED, "a new response", "an old one");
            });
            after = queued("after", () -> {});
        }

        before.join();
        after.join();
        assertThatThrownBy(refused::join).hasMessageContaining("message-replayed");
        assertStored("before", "after");
    }

    @Test
    void anErrorInOneStepLetsNoOtherPassAsStored() {
        CompletableFuture<Void> innocent;
        CompletableFuture<Void> fatal;
        synchronized (trail) {
            innocent = queued("innocent", () -> {});
            fatal = queued("fatal", () -> {
                throw new NoClassDefFoundError("invented");
            });
        }

        assertThatThrownBy(innocent::join).hasMessageContaining("Error");
        assertThatThrownBy(fatal::join).hasMessageContaining("Error");
        step("later", () -> {});
        assertStored("later");
    }

    private void step(String name, Runnable afterWriting) {
        trail.append(List.of(AuditEvent.action("test-login", "", "", name)), () -> {
            db.sql("INSERT INTO steps VALUES (?)").param(name).update();
            afterWriting.run();
        });
    }

    private CompletableFuture<Void> queued(String name, Runnable afterWriting) {
        return CompletableFuture.runAsync(() -> step(name, afterWriting), task -> {
            Thread thread = new Thread(task);
            thread.start();
            while (thread.getState() != Thread.State.BLOCKED) {
                Thread.yield();
            }
        });
    }

    private void assertStored(String... names) {
        trail.seal();
        assertThat(db.sql("SELECT name FROM steps").query(String.class).list()).containsExactlyInAnyOrder(names);
        assertThat(db.sql("SELECT outcome FROM audit").query(String.class).list())
                .containsExactlyInAnyOrder(names);
        assertThat(new Verifier(store, SECRETS).verify().chains())
                .singleElement()
                .matches(chain -> chain.faults().isEmpty());
    }
}
