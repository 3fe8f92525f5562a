package org.ciconia.identity.problem;

import java.util.Optional;
import java.util.function.Supplier;

/**
 * Runs the checks on an answer. In a login, the first refusal is thrown. A test login overrides this to note it and go on.
 *
 * @param <C> names a protocol's checks
 */
public class Checklist<C> {

    /** Empty if the check failed, and the list goes on all the same. */
    public <T> Optional<T> attempt(C check, Supplier<T> test) {
        return Optional.of(test.get());
    }

    public void skip(C check) {
        // A login keeps no report.
    }

    public final boolean run(C check, Runnable test) {
        return attempt(check, () -> {
                    test.run();
                    return true;
                })
                .isPresent();
    }

    /** Runs a check without which the later ones make no sense. */
    public final void require(C check, Runnable test) {
        if (!run(check, test)) {
            throw stopped();
        }
    }

    /** Only a test login gets here, and its report already has the check that failed. */
    public static Refusal stopped() {
        return new Refusal(ErrorCode.LOGIN_FAILED, "the earlier checks to pass", "one that failed");
    }
}
