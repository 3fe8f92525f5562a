package org.ciconia.loadtest.workload;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.ciconia.devkit.bench.Counterparts;
import org.ciconia.devkit.tier.NodeTier;
import org.ciconia.identity.message.Message.Outbound;

/** A login through a node alone. The generator is the browser, and also the peer that asks and the IdP that vouches. */
public final class NodeLogin implements Workload {
    private final NodeTier others;
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicReference<String> lastIdentifier = new AtomicReference<>("");

    public NodeLogin(NodeTier others) {
        this.others = others;
    }

    @Override
    public Script next() {
        int citizen = turn.getAndIncrement();
        Outbound request = others.peer().ask();
        return new Intercepted(
                new FormLogin(Intercepted.carrying(request), Map.of(), WholeLogin::refusalOn),
                call -> play(call, request.id(), citizen));
    }

    private Move play(Call call, String requestId, int citizen) {
        if (others.idp().isAt(call.url())) {
            return new Move.Go(Intercepted.carrying(
                    others.idp().answer(Intercepted.visit(call), "citizen" + citizen, Counterparts.citizen(citizen))));
        }
        if (others.peer().isAt(call.url())) {
            String identifier = others.peer().accept(call.field("SAMLResponse").orElse(""), requestId, citizen);
            return identifier.equals(lastIdentifier.getAndSet(identifier))
                    ? new Move.Fail("another citizen's identifier")
                    : new Move.Succeed();
        }
        return new Move.Go(call);
    }
}
