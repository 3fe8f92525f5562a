package org.ciconia.saml.exchange;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.model.Authentication;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Asserted;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Whether an assertion that a verified signature covers is for this login, here and now. */
record AssertionChecks(Endpoints ours, Freshness freshness) {
    static final String BEARER = "urn:oasis:names:tc:SAML:2.0:cm:bearer";

    private static final List<String> KNOWN_CONDITIONS =
            List.of("AudienceRestriction", "OneTimeUse", "ProxyRestriction");

    void verify(Xml assertion, Party party, String requestId) {
        requireIssuer(assertion, party);
        requireConfirmation(assertion, requestId);
        requireCurrent(assertion, requestId);
        requireAudience(assertion);
        refuseUnknownConditions(assertion);
        freshness.requireFirstUse(party.asIdp().entityId(), assertion);
    }

    static void requireIssuer(Xml assertion, Party party) {
        Messages.requireKind(assertion, Ns.SAML, "Assertion");
        Refusal.unlessEqual(Problem.ASSERTION_ISSUER_WRONG, party.asIdp().entityId(), Messages.issuer(assertion));
    }

    void requireCurrent(Xml assertion, String requestId) {
        freshness.times().requireRecent(assertion);
        Xml confirmation = bearerData(assertion, requestId);
        if (confirmation.time("NotOnOrAfter").isEmpty()) {
            throw new Refusal(Problem.SUBJECT_UNUSABLE, "NotOnOrAfter on the bearer confirmation", null);
        }
        freshness.times().requireInForce(confirmation);
        assertion.child(Ns.SAML, "Conditions").ifPresent(freshness.times()::requireInForce);
    }

    /** An assertion may have several confirmations, and one that is for us and this request is enough. */
    private Xml bearerData(Xml assertion, String requestId) {
        List<Xml> bearers = assertion.child(Ns.SAML, "Subject").stream()
                .flatMap(subject -> subject.children(Ns.SAML, "SubjectConfirmation").stream())
                .filter(confirmation -> confirmation.requireAttribute("Method").equals(BEARER))
                .flatMap(confirmation -> confirmation.child(Ns.SAML, "SubjectConfirmationData").stream())
                .toList();
        return bearers.stream()
                .filter(data -> data.attribute("Recipient").equals(Optional.of(ours.consumer()))
                        && data.attribute("InResponseTo").equals(Optional.of(requestId)))
                .findFirst()
                .or(() -> bearers.stream().findFirst())
                .orElseThrow(() -> new Refusal(
                        Problem.SUBJECT_UNUSABLE, "a bearer confirmation with its SubjectConfirmationData", null));
    }

    void requireConfirmation(Xml assertion, String requestId) {
        Xml data = bearerData(assertion, requestId);
        Refusal.unlessEqual(
                Problem.RECIPIENT_WRONG,
                ours.consumer(),
                data.attribute("Recipient").orElse(null));
        Refusal.unlessEqual(
                Problem.IN_RESPONSE_TO_WRONG,
                requestId,
                data.attribute("InResponseTo").orElse(null));
    }

    /** If we said ForceAuthn, an older session at the IdP will not do. */
    void requireLiveSession(Identity identity, Party party) {
        Authentication authentication = requireNonNull(identity.authentication());
        Instant signedIn = authentication.at();
        freshness.times().requireBegun("AuthnInstant", signedIn);
        if (party.profile().forcesLogin()) {
            freshness
                    .times()
                    .requireNotEnded(
                            "the login lifetime from AuthnInstant",
                            signedIn.plus(freshness.limits().loginLifetime()));
        }
        Optional.ofNullable(authentication.sessionEnd())
                .ifPresent(end -> freshness.times().requireNotEnded("SessionNotOnOrAfter", end));
    }

    /** There must be a restriction, and every one must name us. */
    void requireAudience(Xml assertion) {
        List<List<String>> restrictions =
                assertion.inside(Ns.SAML, "Conditions", Ns.SAML, "AudienceRestriction").stream()
                        .map(restriction ->
                                restriction.children().stream().map(Xml::text).toList())
                        .toList();
        if (restrictions.isEmpty() || !restrictions.stream().allMatch(names -> names.contains(ours.spEntityId()))) {
            throw new Refusal(Problem.AUDIENCE_WRONG, ours.spEntityId(), restrictions);
        }
    }

    /** SAML forbids relying on an assertion with a condition that one does not enforce. */
    static void refuseUnknownConditions(Xml assertion) {
        for (Xml condition :
                assertion.child(Ns.SAML, "Conditions").map(Xml::children).orElse(List.of())) {
            if (KNOWN_CONDITIONS.stream().noneMatch(name -> condition.is(Ns.SAML, name))) {
                throw new Refusal(
                        Problem.CONDITION_UNKNOWN,
                        "only " + KNOWN_CONDITIONS,
                        (condition.name() + " " + condition.dom().getAttributeNS(Ns.XSI.uri(), "type")).strip());
            }
        }
    }

    /** Otherwise what they hide would be reported as missing, with advice that cannot help. */
    static void refuseEncryptedParts(Xml assertion, Party party, Asserted read, Need asked) {
        if (read.subject().isEmpty()
                && party.kind() == PartyKind.IDP
                && !assertion.inside(Ns.SAML, "Subject", Ns.SAML, "EncryptedID").isEmpty()) {
            throw new Refusal(Problem.PART_ENCRYPTED, "a plain NameID in the assertion", "an EncryptedID");
        }
        if (!assertion
                        .inside(Ns.SAML, "AttributeStatement", Ns.SAML, "EncryptedAttribute")
                        .isEmpty()
                && !read.identity().attributes().keySet().containsAll(asked.required())) {
            throw new Refusal(Problem.PART_ENCRYPTED, "plain attributes in the assertion", "an EncryptedAttribute");
        }
    }
}
