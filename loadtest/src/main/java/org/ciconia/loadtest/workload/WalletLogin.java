package org.ciconia.loadtest.workload;

/** A whole login through the mock's test wallet. A node with one usable IdP offers no choice, so a login by another way must not count. */
public record WalletLogin(WholeLogin whole) implements Workload {
    @Override
    public Script next() {
        return new ThroughWallet(whole.next());
    }

    private static final class ThroughWallet implements Script {
        private final Script pages;
        private boolean returned;

        ThroughWallet(Script pages) {
            this.pages = pages;
        }

        @Override
        public Call first() {
            return pages.first();
        }

        @Override
        public Move after(Call call, Answer answer) {
            returned |= call.url().getRawPath().endsWith("/wallet/return");
            Move move = pages.after(call, answer);
            return move instanceof Move.Succeed && !returned ? new Move.Fail("signed in without a wallet") : move;
        }
    }
}
