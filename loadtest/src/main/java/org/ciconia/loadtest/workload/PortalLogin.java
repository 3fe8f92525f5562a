package org.ciconia.loadtest.workload;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.ciconia.devkit.bench.Counterparts;
import org.ciconia.devkit.tier.PortalTier;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;

/** A login at the portal alone. The generator is the browser, and also the node that vouches. */
public final class PortalLogin implements Workload {
    private final URI start;
    private final PortalTier others;
    private final AtomicInteger turn = new AtomicInteger();

    public PortalLogin(URI start, PortalTier others) {
        this.start = start;
        this.others = others;
    }

    @Override
    public Script next() {
        int number = turn.getAndIncrement();
        String country = Counterparts.COUNTRY.code();
        String identifier = country + "/DE/" + number;
        Identity identity = Counterparts.citizen(number).with(Attribute.IDENTIFIER, List.of(identifier));
        WholeLogin.Citizen citizen = new WholeLogin.Citizen(
                country,
                Map.of("country", country),
                Map.of(
                        "eIdentifier",
                        Set.of(identifier),
                        "surname",
                        Set.of(identity.first(Attribute.SURNAME).orElseThrow())));
        return new Intercepted(
                WholeLogin.script(start, citizen),
                call -> new Move.Go(
                        others.node().isAt(call.url())
                                ? Intercepted.carrying(
                                        others.node().answer(Intercepted.visit(call), identifier, identity))
                                : call));
    }
}
