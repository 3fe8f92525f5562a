package org.ciconia.node.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.node.audit.AuditRecord.Link;
import org.ciconia.node.support.TestNode;
import org.junit.jupiter.api.Test;

class ChainNotesTest {
    @Test
    void anotherInstancesChainCannotVanishWithItsSeals() {
        AuditStore store = TestNode.bean(AuditStore.class);
        Verifier verifier = TestNode.bean(Verifier.class);
        AuditRecord only = AuditRecord.after(
                Link.BEFORE_FIRST,
                "gone",
                Instant.now(),
                AuditEvent.action("test-login", "", "", "begun"),
                store.secrets().audit());
        Runnable writing = () -> {
            store.rows().insert(List.of(only), store.claim("gone"));
            store.seal("gone", AuditStore.Side.END, only.link());
        };
        writing.run();
        TestNode.bean(ChainNotes.class).note();
        assertThat(verifier.verify().intact()).isTrue();

        Stream.of("audit", "audit_seals")
                .forEach(table -> store.db()
                        .sql("DELETE FROM " + table + " WHERE instance = 'gone'")
                        .update());
        try {
            assertThat(verifier.verify().chains())
                    .flatMap(Verifier.Chain::faults)
                    .anyMatch(fault -> fault.contains("removed or wound back"));
        } finally {
            writing.run();
        }
    }
}
