package org.ciconia.saml.exchange;

import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.saml.Limits;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.binding.Outbound;
import org.ciconia.saml.binding.Parameters;
import org.ciconia.saml.binding.PostBinding;
import org.ciconia.saml.binding.RedirectBinding;
import org.ciconia.saml.crypto.Credential;
import org.ciconia.saml.crypto.KeyMaker;
import org.ciconia.saml.crypto.KeyRing;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.metadata.MetadataWriter;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.party.Policy;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.xml.XmlGate;

/** A requester and a responder that speak one profile to each other, in memory. */
final class Pair {
    private static final Clock CLOCK = Clock.systemUTC();
    private static final XmlGate GATE = new XmlGate(Limits.DEFAULT.messageBytes(), 64);
    private static final Credential KEY = new KeyMaker(CLOCK).forTls("test", List.of());
    private static final KeyRing KEYS = new KeyRing(List.of(KEY), List.of(KEY));
    private static final Endpoints OURS = new Endpoints("https://node.example");
    private static final Freshness FRESHNESS = new Freshness(CLOCK, Limits.DEFAULT, new SeenMessages() {
        @Override
        public boolean add(String issuer, String id, Instant until) {
            return true;
        }

        @Override
        public boolean contains(String issuer, String id) {
            return false;
        }
    });

    private final Party party;

    Pair(Profile profile, Level highest) {
        MetadataWriter writer = new MetadataWriter(OURS, KEYS, CLOCK);
        party = new Party(
                "other",
                PartyKind.PEER,
                "Other",
                new Country("ES"),
                profile,
                Policy.defaultFor(profile, highest),
                "urn:other",
                null,
                new MetadataReader(writer.testIdp()).entities().get(0).idp(),
                new MetadataReader(writer.sp()).entities().get(0).sp());
    }

    Party party() {
        return party;
    }

    VerifiedRequest send(LoginRequest request) {
        return new RequestChecks(OURS, FRESHNESS)
                .verify(
                        carry(new RequestWriter(OURS, KEYS, CLOCK)
                                .ask(party, request)
                                .message()),
                        new Parties(List.of(party)));
    }

    Identity answer(Need need, Identity identity) {
        ReplyTo replyTo = send(new LoginRequest(party.asService(), need, null)).replyTo();
        Outbound response = new ResponseWriter(OURS, KEYS, CLOCK, Limits.DEFAULT)
                .success(party, replyTo, need, "subject", identity, "::1");
        ResponseChecks checks = new ResponseChecks(OURS, KEYS, GATE, FRESHNESS);
        return checks.read(checks.verify(carry(response), new Parties(List.of(party))), need)
                .identity();
    }

    private static Inbound carry(Outbound message) {
        if (message instanceof Outbound.Redirect redirect) {
            return RedirectBinding.read(URI.create(redirect.url()).getRawQuery(), Limits.DEFAULT, GATE);
        }
        Map<String, List<String>> form = new HashMap<>();
        ((Outbound.Post) message).fields().forEach((name, value) -> form.put(name, List.of(value)));
        return PostBinding.read(new Parameters(form), Limits.DEFAULT, GATE);
    }
}
