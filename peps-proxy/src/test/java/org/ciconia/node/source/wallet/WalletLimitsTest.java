package org.ciconia.node.source.wallet;

import static org.assertj.core.api.Assertions.assertThat;

import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserRequest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One login takes only so much of the node. */
class WalletLimitsTest extends AtWallet {

    @BeforeEach
    void registerScheme() {
        register();
    }

    @Test
    void aLoginEndsAfterTenAttemptsAndEachReplacesTheLast() throws Exception {
        Federation.add("idp", "national", Federation.IDP.metadata(), "level", "high");
        var asking = Federation.serviceAsks("DE");
        BrowserRequest choice =
                asking.browser().before("/login/idp", asking.genuine()).with("idp", SCHEME);
        Visit visit = Visit.of(asking.browser(), choice);

        for (int attempt = 2; attempt <= 10; attempt++) {
            AttemptKey replaced = visit.key();
            visit = Visit.of(asking.browser(), attempt % 2 == 0 ? visit.choose("again") : choice);
            assertThat(TestNode.bean(Attempts.class).findOpen(replaced)).isEmpty();
        }

        assertServiceIsTold(visit, choice, "login-failed");
        assertThat(TestNode.bean(Attempts.class).findOpen(visit.key())).isEmpty();
        assertThat(TestNode.bean(JdbcClient.class)
                        .sql("SELECT blame FROM cases WHERE code = 'login-failed' AND responder = ?")
                        .param(SCHEME)
                        .query(String.class)
                        .single())
                .isEqualToIgnoringCase("citizen");
    }

    @Test
    void aLoginThatWasStoredWithoutACountGoesOn() throws Exception {
        Visit visit = visit();

        int changed = TestNode.bean(JdbcClient.class)
                .sql("UPDATE logins SET state = REPLACE(state, ?, '') WHERE awaited = ? AND state LIKE '%attempts%'")
                .params(",\"attempts\":1", visit.key().id())
                .update();

        assertThat(changed).isOne();
        finish(Visit.of(visit.browser(), visit.choose("again")));
    }
}
