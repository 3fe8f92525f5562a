package org.ciconia.loadtest.gatling;

import com.typesafe.scalalogging.Logger;
import io.gatling.core.action.Action;
import io.gatling.core.session.Session;
import io.gatling.javaapi.core.ActionBuilder;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * Holds fresh virtual users until the plan says go. Gatling fixes its injection before a run, whereas a search
 * chooses each rate from the last result, and must know when each start was due.
 */
final class UserPool implements ActionBuilder {
    private final Queue<Consumer<Attempt>> waiting = new LinkedBlockingQueue<>();
    private final Map<String, List<String>> addresses;
    private final boolean reuse;

    UserPool(Map<String, List<String>> addresses, boolean reuse) {
        this.addresses = addresses;
        this.reuse = reuse;
    }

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
        return (context, next) ->
                new Gate(new Browsers(context.coreComponents().configuration().netty(), addresses, reuse), next);
    }

    private final class Gate implements Action {
        private final Browsers browsers;
        private final Action next;

        Gate(Browsers browsers, Action next) {
            this.browsers = browsers;
            this.next = next;
        }

        @Override
        public void execute(Session session) {
            waiting.add(attempt -> session.eventLoop()
                    .execute(() ->
                            browsers.walk(attempt, session.userId(), session.eventLoop(), () -> next.$bang(session))));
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
