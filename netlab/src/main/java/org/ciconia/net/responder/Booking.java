package org.ciconia.net.responder;

import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.ciconia.common.CommandFailure;

/** Keeps other runs from a responder, also while this one waits for its next round. */
public final class Booking implements AutoCloseable {
    private final RemoteSite remote;
    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor();
    private final Thread atExit = new Thread(this::giveBack);

    /** Fails before any load is sent, unless the responder answers, has our key and is free. */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing the executor ends the renewals.
    public Booking(RemoteSite remote) throws IOException {
        this.remote = remote;
        remote.say(TrialRequest.Service.HELLO);
        long seconds = Lease.TERM.toSeconds() / 3;
        renewals.scheduleWithFixedDelay(() -> tryToSay(TrialRequest.Service.HELLO), seconds, seconds, TimeUnit.SECONDS);
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(atExit);
        giveBack();
    }

    private void giveBack() {
        renewals.shutdownNow();
        tryToSay(TrialRequest.Service.GOODBYE);
    }

    private void tryToSay(TrialRequest.Service word) {
        try {
            remote.say(word);
        } catch (IOException | CommandFailure outage) {
            // The run's own trials record an outage, and the lease runs out by itself.
        }
    }
}
