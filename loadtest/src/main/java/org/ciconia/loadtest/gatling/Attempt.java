package org.ciconia.loadtest.gatling;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.ciconia.loadtest.measure.HopTime;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.subject.LoadTarget;
import org.ciconia.loadtest.workload.Answer;
import org.ciconia.loadtest.workload.Call;
import org.ciconia.loadtest.workload.Move;
import org.ciconia.loadtest.workload.Script;
import org.jspecify.annotations.Nullable;

/** One login in flight. Only its virtual user's thread touches it. */
final class Attempt {
    private static final int MOST_HOPS = 30;
    private static final long PATIENCE_NANOS = Duration.ofSeconds(30).toNanos();

    private final Script script;
    private final LoadTarget subject;
    private final double planned;
    private final long due;
    private final Consumer<HopTime> onHop;
    private final CompletableFuture<Sample> sample = new CompletableFuture<>();
    private Call call;
    private int hops;
    private long started;
    private long sent;

    /** @param due the moment of {@code planned}, by {@link System#nanoTime} */
    Attempt(Script script, LoadTarget subject, double planned, long due, Consumer<HopTime> onHop) {
        this.script = script;
        this.subject = subject;
        this.planned = planned;
        this.due = due;
        this.onHop = onHop;
        this.call = script.first();
    }

    Call call() {
        return call;
    }

    CompletableFuture<Sample> sample() {
        return sample;
    }

    boolean isUnderWay() {
        return !sample.isDone();
    }

    void start() {
        started = System.nanoTime();
        sent = started;
    }

    void answered(Answer answer) {
        timeHop();
        Move move = next(answer);
        if (move instanceof Move.Fail fail) {
            fail(fail.cause());
        } else if (move instanceof Move.Go go) {
            call = go.call();
            sent = System.nanoTime();
        } else {
            end(null);
        }
    }

    void unanswered(String cause) {
        timeHop();
        fail(cause);
    }

    private void timeHop() {
        onHop.accept(new HopTime(subject.serverAt(call.url()), call.request(), 1, (System.nanoTime() - sent) / 1e9));
    }

    private void fail(String cause) {
        end(cause.startsWith("out of") ? cause : cause + " at " + subject.serverAt(call.url()));
    }

    private Move next(Answer answer) {
        try {
            Move move = script.after(call, answer);
            if (!(move instanceof Move.Go go)) {
                return move;
            }
            if (!subject.hosts().allow(go.call().url())) {
                return new Move.Fail("sent on to " + go.call().url().getHost() + ", which knee.hosts does not name,");
            }
            return ++hops == MOST_HOPS
                    ? new Move.Fail("a loop")
                    : System.nanoTime() - due > PATIENCE_NANOS ? new Move.Fail("not done in 30 s") : move;
        } catch (IllegalArgumentException e) {
            return new Move.Fail("a link that is not a URL");
        } catch (RuntimeException e) {
            return new Move.Fail(
                    "an answer that cannot be read (" + e.getClass().getSimpleName() + ")");
        }
    }

    private void end(@Nullable String failure) {
        sample.complete(new Sample(planned, (started - due) / 1e9, (System.nanoTime() - due) / 1e9, failure));
    }
}
