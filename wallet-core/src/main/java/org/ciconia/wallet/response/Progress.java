package org.ciconia.wallet.response;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.problem.Checklist;

/** Notes how far the checks came. */
class Progress extends Checklist<Check> {
    private final Map<Check, Object> passed = new EnumMap<>(Check.class);

    @Override
    public <T> Optional<T> attempt(Check check, Supplier<T> test) {
        T result = test.get();
        passed.put(check, result);
        return Optional.of(result);
    }

    <T> Optional<T> resultOf(Check check, Class<T> type) {
        return Optional.ofNullable(passed.get(check)).map(type::cast);
    }

    /** Whether a trusted issuer signed the PID. */
    boolean isGenuine() {
        return passed.keySet().containsAll(List.of(Check.ISSUER, Check.SIGNATURE));
    }

    /** Whether the PID's holder made this very presentation, just now and for this request. */
    boolean isForThisRequest() {
        return passed.keySet()
                .containsAll(List.of(Check.KEY_BINDING, Check.NONCE, Check.AUDIENCE, Check.TIME, Check.SD_HASH));
    }
}
