package org.ciconia.node.login;

import java.util.List;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Party;
import org.springframework.stereotype.Component;

/** Finds a responder's source, and lets it say which requests that responder can serve. */
@Component
record Sources(List<Source> all) {

    Source of(Party responder) {
        return all.stream().filter(one -> one.serves(responder)).findFirst().orElseThrow();
    }

    /** Those that can serve the request. If none can, throws the first one's obstacle. */
    List<Party> fitFor(Requirements asked, List<Party> responders) {
        List<Party> fit =
                responders.stream().filter(party -> isFit(asked, party)).toList();
        if (fit.isEmpty()) {
            responders.forEach(party -> requireFit(asked, party));
        }
        return fit;
    }

    boolean isFit(Requirements asked, Party responder) {
        return of(responder).obstacle(responder, asked).isEmpty();
    }

    void abandon(String requestId) {
        all.forEach(source -> source.abandon(requestId));
    }

    void requireFit(Requirements asked, Party responder) {
        of(responder).obstacle(responder, asked).ifPresent(refusal -> {
            throw refusal.concerning(responder.name());
        });
    }
}
