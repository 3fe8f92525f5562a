package org.ciconia.saml.exchange;

import java.util.function.Supplier;
import org.ciconia.saml.model.Demands;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.xml.Xml;

/** A request from a known party, meant for us and new. From here on, a refusal can be answered in SAML. */
public final class VerifiedRequest {
    private final Party party;
    private final ReplyTo replyTo;
    private final Xml xml;
    private final Supplier<Demands> demands;

    VerifiedRequest(Party party, ReplyTo replyTo, Xml xml, Supplier<Demands> demands) {
        this.demands = demands;
        this.party = party;
        this.replyTo = replyTo;
        this.xml = xml;
    }

    public Party party() {
        return party;
    }

    public ReplyTo replyTo() {
        return replyTo;
    }

    public LoginRequest read() {
        Demands demanded = demands.get();
        LoginRequest request = party.profile().readRequest(xml, party).withDemands(demanded);
        Need need = replyTo.shape().subjectHash() == null
                ? request.need()
                : request.need().requiringSubject();
        return request.withNeed(party.kind() == PartyKind.SP ? party.policy().permitted(need) : need);
    }
}
