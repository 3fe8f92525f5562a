package org.ciconia.web.admission;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.springframework.stereotype.Component;

/**
 * Where requests wait for another party's server. They give up their place in the work queue, so that a slow party holds up only
 * its own logins. Each party has a room, whose second half is kept for clients that have few places in it.
 */
@Component
public final class WaitingRoom {
    public static final int PLACES = 64;

    private final Admission admission;
    private final HttpServletRequest request;
    private final Map<String, List<Client>> waiting = new HashMap<>();

    /** Spring's stand-in for the request always means the current one. */
    WaitingRoom(Admission admission, HttpServletRequest request) {
        this.admission = admission;
        this.request = request;
    }

    /** @throws Refusal at once if the party's room is full */
    public <T> T waitFor(String party, Supplier<T> calling) {
        return waitFor(party, PLACES, 1, calling);
    }

    /** @param share how many places a client may have and still count as light */
    public <T> T waitFor(String party, int places, int share, Supplier<T> calling) {
        Client client = Client.of(request);
        enter(party, client, places, share);
        try {
            admission.stepAside(request);
            return calling.get();
        } finally {
            leave(party, client);
        }
    }

    private synchronized void enter(String party, Client client, int places, int share) {
        List<Client> room = waiting.computeIfAbsent(party, none -> new ArrayList<>());
        if (room.size() >= (Collections.frequency(room, client) >= share ? places / 2 : places)) {
            throw new Refusal(ErrorCode.BUSY, "room to wait for " + party, room.size() + " requests that wait for it")
                    .concerning(party);
        }
        room.add(client);
    }

    private synchronized void leave(String party, Client client) {
        waiting.getOrDefault(party, new ArrayList<>()).remove(client);
    }
}
