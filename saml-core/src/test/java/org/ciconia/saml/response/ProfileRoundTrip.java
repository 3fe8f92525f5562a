package org.ciconia.saml.response;

import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.identity.release.AttributeRelease;
import org.ciconia.saml.binding.Freshness;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlParty.SamlPolicy;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.request.RequestValidator;
import org.ciconia.saml.request.RequestValidator.ValidRequest;
import org.ciconia.saml.request.RequestWriter;
import org.ciconia.saml.response.ResponseValidator.Pending;
import org.ciconia.saml.xml.XmlGate;

/** A requester and a responder that speak one profile to each other, in memory. */
final class ProfileRoundTrip {
    private static final Clock CLOCK = Clock.systemUTC();
    private static final XmlGate GATE = new XmlGate(Limits.DEFAULT.messageBytes(), 64);
    private static final Credential KEY = new KeyMaker(CLOCK).forTls("test", List.of());
    private static final KeyRing KEYS = new KeyRing(List.of(KEY), List.of(KEY));
    private static final Endpoints OURS = new Endpoints("https://node.example");
    private static final Freshness FRESHNESS = new Freshness(CLOCK, Limits.DEFAULT, new ReplayCache() {
        private final Set<String> used = ConcurrentHashMap.newKeySet();

        @Override
        public boolean add(String issuer, String id, Instant until) {
            return used.add(id);
        }

        @Override
        public boolean contains(String issuer, String id) {
            return used.contains(id);
        }
    });

    private final SamlParty party;

    ProfileRoundTrip(Profile profile, Level highest) {
        MetadataWriter writer = new MetadataWriter(OURS, KEYS, CLOCK);
        party = new SamlParty(
                "other",
                PartyKind.PEER,
                "Other",
                new Country("ES"),
                profile,
                Policy.upTo(highest),
                SamlPolicy.defaultFor(profile),
                "urn:other",
                null,
                new MetadataReader(writer.testIdp()).entities().get(0).idp(),
                new MetadataReader(writer.sp()).entities().get(0).sp());
    }

    SamlParty party() {
        return party;
    }

    ValidRequest send(LoginRequest request) {
        return new RequestValidator(OURS, FRESHNESS)
                .validate(carry(new RequestWriter(OURS, KEYS, CLOCK).ask(party, request)), new Parties(List.of(party)));
    }

    Identity release(Requirements asked, Identity identity, LocalDate today) {
        return AttributeRelease.to(party, party.dialect(send(requestFor(asked)).replyTo()), asked, identity, today);
    }

    Identity answer(Requirements asked, Identity identity) {
        ReplyTo replyTo = send(requestFor(asked)).replyTo();
        Outbound response = new ResponseWriter(OURS, KEYS, CLOCK, Limits.DEFAULT)
                .success(party, replyTo, asked, "subject", identity, "::1");
        return new ResponseValidator(OURS, KEYS, GATE, FRESHNESS)
                .validate(
                        carry(response),
                        new Parties(List.of(party)),
                        id -> Optional.of(
                                new Pending<>("login", "", replyTo.requestId(), party.name(), requestFor(asked))))
                .identity()
                .get();
    }

    /** Each call of the result is a test login that gets the very same response. */
    Supplier<TestReport> testLogins(Requirements asked, Identity identity) {
        ReplyTo replyTo = send(requestFor(asked)).replyTo();
        Outbound response = new ResponseWriter(OURS, KEYS, CLOCK, Limits.DEFAULT)
                .success(party, replyTo, asked, "subject", identity, "::1");
        ResponseValidator validator = new ResponseValidator(OURS, KEYS, GATE, FRESHNESS);
        return () -> new Diagnosis(validator, party, requestFor(asked), replyTo.requestId()).of(() -> carry(response));
    }

    private static LoginRequest requestFor(Requirements asked) {
        return new LoginRequest(new Service("id", "Service", new Country("DE")), asked, null);
    }

    private static SamlMessage carry(Outbound message) {
        HttpBindings bindings = new HttpBindings(Limits.DEFAULT, GATE);
        Map<String, String[]> form = new HashMap<>();
        message.fields().forEach((name, value) -> form.put(name, new String[] {value}));
        return form.isEmpty()
                ? bindings.readRedirect(URI.create(message.url()).getRawQuery())
                : bindings.readPost(form);
    }
}
