package org.ciconia.loadtest.gatling;

import com.typesafe.scalalogging.Logger;
import io.gatling.core.action.Action;
import io.gatling.core.session.Session;
import io.gatling.javaapi.core.ActionBuilder;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * Holds fresh virtual users until the plan says go. Gatling fixes its injection before a run, whereas a search
 * chooses each rate from the last result, and must know when each start was due.
 */
final class UserPool implements ActionBuilder {
    static final String ATTEMPT = "attempt";

    private final Queue<Consumer<Attempt>> waiting = new LinkedBlockingQueue<>();

    int waiting() {
        return waiting.size();
    }

    /** Sends a waiting user on its way. False if all are busy. */
    boolean admit(Attempt attempt) {
        Consumer<Attempt> user = waiting.poll();
        if (user != null) {
            user.accept(attempt);
        }
        return user != null;
    }

    @Override
    public io.gatling.core.action.builder.ActionBuilder asScala() {
        return (context, next) -> new Gate(next);
    }

    private final class Gate implements Action {
        private final Action next;

        Gate(Action next) {
            this.next = next;
        }

        @Override
        public void execute(Session session) {
            waiting.add(attempt -> next.$bang(session.set(ATTEMPT, attempt)));
        }

        @Override
        public String name() {
            return "turnstile";
        }

        @Override
        public Logger logger() {
            return next.logger();
        }

        @Override
        public void com$typesafe$scalalogging$StrictLogging$_setter_$logger_$eq(Logger logger) {
            // Scala's way to set the field behind logger(), which this class does not have.
        }
    }
}
