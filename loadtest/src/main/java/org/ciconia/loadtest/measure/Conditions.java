package org.ciconia.loadtest.measure;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What decides whether a run's figures belong to its target.
 *
 * @param sharedCores whether the generator ran on the target's cores
 * @param ownCores how many the kit gave to the target alone
 * @param stillWarming whether the time to warm up ran out before the target's cost was shown to have settled
 */
public record Conditions(boolean sharedCores, @Nullable Integer ownCores, boolean stillWarming) {
    public static final Conditions SHARED = new Conditions(true, null, false);
    public static final Conditions ELSEWHERE = new Conditions(false, null, false);

    public static Conditions onOwnCores(int count) {
        return new Conditions(false, count, false);
    }

    public Conditions unsettled() {
        return new Conditions(sharedCores, ownCores, true);
    }

    /** Why nothing can be sized by the run, in words that fit into its first sentence. */
    public Optional<String> caveat() {
        return sharedCores
                ? Optional.of("on cores shared with the load generator")
                : stillWarming ? Optional.of("with a target that may still have been warming up") : Optional.empty();
    }
}
