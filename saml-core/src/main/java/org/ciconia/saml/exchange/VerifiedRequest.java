package org.ciconia.saml.exchange;

import java.util.List;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** A request from a known party, meant for us and new. From here on, a refusal can be answered in SAML. */
public final class VerifiedRequest {
    private final Party party;
    private final ReplyTo replyTo;
    private final Xml xml;

    VerifiedRequest(Party party, ReplyTo replyTo, Xml xml) {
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
        if (xml.flag("IsPassive")) {
            throw new Refusal(Problem.PASSIVE_UNSUPPORTED, "a login that may show pages", "IsPassive");
        }
        LoginRequest request = party.profile().readRequest(xml, party);
        return party.kind() == PartyKind.SP ? request.withNeed(party.policy().permitted(request.need())) : request;
    }

    /** The entityIDs in {@code Scoping/IDPList}. */
    public List<String> namedIdps() {
        return xml.child(Ns.SAMLP, "Scoping").flatMap(scoping -> scoping.child(Ns.SAMLP, "IDPList")).stream()
                .flatMap(list -> list.children(Ns.SAMLP, "IDPEntry").stream())
                .map(entry -> entry.requireAttribute("ProviderID"))
                .toList();
    }
}
