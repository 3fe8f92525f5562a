package org.ciconia.wallet.inspect;

import java.util.List;
import java.util.Map;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.TestReport;
import org.jspecify.annotations.Nullable;

/** What a wallet's message or a scheme says, and what is wrong with it. These records are the JSON of {@code ciconia inspect}. */
public sealed interface WalletReport {
    String kind();

    List<Finding> findings();

    /** Whether it is readable, unaltered and, if anchors were given, signed under one. Its age does not count. */
    boolean holds();

    /**
     * @param kind {@code presentation}, or {@code sd-jwt} if it has no key binding
     * @param signer the subject of the first certificate that it brings
     * @param intact whether its signatures and digests fit, which alone says nothing of who made it
     * @param trusted absent if no anchor was given
     * @param claims with each disclosure in its place, or as they were signed if the disclosures do not fit
     */
    record Presented(
            String kind,
            @Nullable String signer,
            boolean intact,
            @Nullable Boolean trusted,
            Map<String, Object> header,
            Map<String, Object> claims,
            @Nullable Map<String, Object> keyBinding,
            List<TestReport.Check> checks,
            List<Finding> findings)
            implements WalletReport {
        @Override
        public boolean holds() {
            return intact && !Boolean.FALSE.equals(trusted);
        }
    }

    /** @param asksFor the path of each claim in its query */
    record Request(
            String kind,
            @Nullable String signer,
            boolean intact,
            @Nullable Boolean trusted,
            List<String> asksFor,
            Map<String, Object> header,
            Map<String, Object> claims,
            List<Finding> findings)
            implements WalletReport {
        @Override
        public boolean holds() {
            return intact && !Boolean.FALSE.equals(trusted);
        }
    }

    /** @param metadata empty if the document is not sound, as it may then hold a key */
    record Scheme(String kind, Map<String, List<String>> metadata, List<Finding> findings) implements WalletReport {
        @Override
        public boolean holds() {
            return true;
        }
    }

    record Unreadable(String kind, List<Finding> findings) implements WalletReport {
        @Override
        public boolean holds() {
            return false;
        }
    }
}
