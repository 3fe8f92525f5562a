package org.ciconia.saml.exchange;

import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** A recent response, signed by a known party and meant for us. Which login it answers is still to be checked. */
public final class VerifiedResponse {
    private final Party party;
    private final Xml xml;
    private final @Nullable Xml signedAssertion;

    VerifiedResponse(Party party, Xml xml, @Nullable Xml signedAssertion) {
        this.signedAssertion = signedAssertion;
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

    /** A refusal from these checks names the sender, unless this is a failure that nobody signed. */
    public <T> T checking(Supplier<T> checks) {
        return signedAssertion != null || XmlSignatures.isSigned(xml)
                ? Refusal.knowingSender(party.name(), checks)
                : checks.get();
    }

    public Status status() {
        return Status.read(xml);
    }

    /** What the sender says of the citizen's consent, if its signature covers that. */
    @Nullable
    String consent() {
        return signedAssertion == null ? xml.attribute("Consent").orElse(null) : null;
    }

    /** Present if the signature was on the assertion alone. */
    Optional<Xml> signedAssertion() {
        return Optional.ofNullable(signedAssertion);
    }

    Xml xml() {
        return xml;
    }
}
