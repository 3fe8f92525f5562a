package org.ciconia.saml.exchange;

import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.Xml;

/** A recent response, signed by a known party and meant for us. Which login it answers is still to be checked. */
public final class VerifiedResponse {
    private final Party party;
    private final Xml xml;

    VerifiedResponse(Party party, Xml xml) {
        this.party = party;
        this.xml = xml;
    }

    public Party party() {
        return party;
    }

    public String inResponseTo() {
        return xml.attribute("InResponseTo")
                .orElseThrow(() -> new Refusal(Problem.LOGIN_UNKNOWN, "InResponseTo", "an unsolicited response"));
    }

    public Status status() {
        return Status.read(xml);
    }

    Xml xml() {
        return xml;
    }
}
