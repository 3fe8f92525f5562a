package org.ciconia.saml.exchange;

import java.time.Instant;
import java.util.List;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Whether an assertion that a verified signature covers is for this login, here and now. */
record AssertionChecks(Endpoints ours, Freshness freshness) {
    static final String BEARER = "urn:oasis:names:tc:SAML:2.0:cm:bearer";

    void verify(Xml assertion, Party party, String requestId) {
        requireIssuer(assertion, party);
        requireConfirmation(assertion, requestId);
        requireCurrent(assertion, party);
        requireAudience(assertion);
        refuseUnknownConditions(assertion);
        freshness.requireFirstUse(party.asIdp().entityId(), assertion);
    }

    static void requireIssuer(Xml assertion, Party party) {
        Messages.requireKind(assertion, Ns.SAML, "Assertion");
        Refusal.unlessEqual(Problem.ASSERTION_ISSUER_WRONG, party.asIdp().entityId(), Messages.issuer(assertion));
    }

    void requireCurrent(Xml assertion, Party party) {
        freshness.times().requireRecent(assertion);
        Xml confirmation = bearerData(assertion);
        confirmation.requireTime("NotOnOrAfter");
        freshness.times().requireInForce(confirmation);
        freshness.times().requireInForce(assertion.require(Ns.SAML, "Conditions"));
        requireLiveSession(
                assertion.require(Ns.SAML, "AuthnStatement"), party.profile().forcesLogin());
    }

    private static Xml bearerData(Xml assertion) {
        return assertion.require(Ns.SAML, "Subject").children(Ns.SAML, "SubjectConfirmation").stream()
                .filter(confirmation -> confirmation.requireAttribute("Method").equals(BEARER))
                .findFirst()
                .orElseThrow(() -> new Refusal(Problem.SUBJECT_UNUSABLE, "a bearer confirmation", null))
                .require(Ns.SAML, "SubjectConfirmationData");
    }

    void requireConfirmation(Xml assertion, String requestId) {
        Xml data = bearerData(assertion);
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
    private void requireLiveSession(Xml statement, boolean forced) {
        Instant signedIn = statement.requireTime("AuthnInstant");
        freshness.times().requireBegun("AuthnInstant", signedIn);
        if (forced) {
            freshness
                    .times()
                    .requireNotEnded(
                            "the login lifetime from AuthnInstant",
                            signedIn.plus(freshness.limits().loginLifetime()));
        }
        statement
                .time("SessionNotOnOrAfter")
                .ifPresent(end -> freshness.times().requireNotEnded("SessionNotOnOrAfter", end));
    }

    /** There must be a restriction, and every one must name us. */
    void requireAudience(Xml assertion) {
        List<List<String>> restrictions =
                assertion.require(Ns.SAML, "Conditions").children(Ns.SAML, "AudienceRestriction").stream()
                        .map(restriction ->
                                restriction.children().stream().map(Xml::text).toList())
                        .toList();
        if (restrictions.isEmpty() || !restrictions.stream().allMatch(names -> names.contains(ours.spEntityId()))) {
            throw new Refusal(Problem.AUDIENCE_WRONG, ours.spEntityId(), restrictions);
        }
    }

    /** SAML forbids relying on an assertion with a condition that one does not enforce. */
    static void refuseUnknownConditions(Xml assertion) {
        for (Xml condition : assertion.require(Ns.SAML, "Conditions").children()) {
            if (!condition.is(Ns.SAML, "AudienceRestriction") && !condition.is(Ns.SAML, "OneTimeUse")) {
                throw new Refusal(
                        Problem.CONDITION_UNKNOWN, "only AudienceRestriction and OneTimeUse", condition.name());
            }
        }
    }
}
