package org.ciconia.loadtest.gatling;

import java.util.Optional;
import java.util.function.Consumer;
import org.ciconia.loadtest.workload.Call;
import org.ciconia.loadtest.workload.FormLogin;
import org.ciconia.loadtest.workload.Move;
import org.jspecify.annotations.Nullable;

/** One login in flight. Only its virtual user's thread touches it. */
final class Attempt {
    private static final int MOST_HOPS = 30;

    private final FormLogin login;
    private final Consumer<Optional<String>> onEnd;
    private Call call;
    private int hops;
    private boolean ended;

    Attempt(FormLogin login, Consumer<Optional<String>> onEnd) {
        this.login = login;
        this.onEnd = onEnd;
        this.call = new Call(login.start(), null);
    }

    Call call() {
        return call;
    }

    boolean isUnderWay() {
        return !ended;
    }

    void answered(int status, @Nullable String location, String body) {
        Move move = ++hops > MOST_HOPS ? new Move.Fail("a loop") : login.after(call, status, location, body);
        if (move instanceof Move.Go go) {
            call = go.call();
        } else {
            end(move instanceof Move.Fail fail ? Optional.of(fail.cause()) : Optional.empty());
        }
    }

    void end(Optional<String> failure) {
        ended = true;
        onEnd.accept(failure);
    }
}
