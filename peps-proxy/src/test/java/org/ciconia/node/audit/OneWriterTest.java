package org.ciconia.node.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.Crypto.Hmac;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.node.identifier.Secrets;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A lock normally keeps a second writer from starting. This tests what happens if that lock is lost. */
class OneWriterTest {
    private static final List<AuditEvent> EVENTS = List.of(AuditEvent.action("admin-sign-in", "", "", "token"));

    @Test
    void aDisplacedInstanceAddsNothingAndTakesItselfOut(@TempDir Path folder) {
        DataSource database = new DriverManagerDataSource("jdbc:sqlite:" + folder.resolve("node.db"));
        Flyway.configure().dataSource(database).load().migrate();
        Secrets secrets = new Secrets("identifier", new Hmac("audit"));
        AuditStore store = AuditStore.in(database, secrets);
        AuditTrail first = new AuditTrail(store, "host:8412", Clock.systemUTC());
        first.append(EVENTS);

        AuditTrail second = new AuditTrail(store, "host:8412", Clock.systemUTC());
        assertThatThrownBy(() -> first.append(EVENTS)).hasMessageContaining("taken over");
        second.append(EVENTS);
        first.seal();
        second.seal();

        assertThat(first.whyNotReady()).contains("audit-chain-taken");
        assertThat(second.whyNotReady()).isEmpty();
        assertThat(new Verifier(store, secrets).verify().chains())
                .singleElement()
                .matches(chain -> chain.records() == 2 && chain.faults().isEmpty());
    }
}
