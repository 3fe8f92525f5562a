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
        String issuer = party.asIdp().entityId();
        Messages.requireKind(assertion, Ns.SAML, "Assertion");
        Refusal.unlessEqual(Problem.ASSERTION_ISSUER_WRONG, issuer, Messages.issuer(assertion));

        freshness.times().requireRecent(assertion);
        requireConfirmation(bearerData(assertion), requestId);
        Xml conditions = assertion.require(Ns.SAML, "Conditions");
        freshness.times().requireInForce(conditions);
        requireAudience(conditions);
        refuseUnknownConditions(conditions);
        requireNewLogin(assertion.require(Ns.SAML, "AuthnStatement"));
        freshness.requireFirstUse(issuer, assertion);
    }

    private static Xml bearerData(Xml assertion) {
        return assertion.require(Ns.SAML, "Subject").children(Ns.SAML, "SubjectConfirmation").stream()
                .filter(confirmation -> confirmation.requireAttribute("Method").equals(BEARER))
                .findFirst()
                .orElseThrow(() -> new Refusal(Problem.SUBJECT_UNUSABLE, "a bearer confirmation", null))
                .require(Ns.SAML, "SubjectConfirmationData");
    }

    private void requireConfirmation(Xml data, String requestId) {
        Refusal.unlessEqual(
                Problem.RECIPIENT_WRONG,
                ours.consumer(),
                data.attribute("Recipient").orElse(null));
        Refusal.unlessEqual(
                Problem.IN_RESPONSE_TO_WRONG,
                requestId,
                data.attribute("InResponseTo").orElse(null));
        data.requireTime("NotOnOrAfter");
        freshness.times().requireInForce(data);
    }

    /** Every request of ours says ForceAuthn, so an older session at the IdP will not do. */
    private void requireNewLogin(Xml statement) {
        Instant signedIn = statement.requireTime("AuthnInstant");
        freshness.times().requireBegun("AuthnInstant", signedIn);
        freshness
                .times()
                .requireNotEnded(
                        "the login lifetime from AuthnInstant",
                        signedIn.plus(freshness.limits().loginLifetime()));
        statement
                .time("SessionNotOnOrAfter")
                .ifPresent(end -> freshness.times().requireNotEnded("SessionNotOnOrAfter", end));
    }

    /** There must be a restriction, and every one must name us. */
    private void requireAudience(Xml conditions) {
        List<List<String>> restrictions = conditions.children(Ns.SAML, "AudienceRestriction").stream()
                .map(restriction ->
                        restriction.children().stream().map(Xml::text).toList())
                .toList();
        if (restrictions.isEmpty() || !restrictions.stream().allMatch(names -> names.contains(ours.spEntityId()))) {
            throw new Refusal(Problem.AUDIENCE_WRONG, ours.spEntityId(), restrictions);
        }
    }

    /** SAML forbids relying on an assertion with a condition that one does not enforce. */
    private static void refuseUnknownConditions(Xml conditions) {
        for (Xml condition : conditions.children()) {
            if (!condition.is(Ns.SAML, "AudienceRestriction") && !condition.is(Ns.SAML, "OneTimeUse")) {
                throw new Refusal(
                        Problem.CONDITION_UNKNOWN, "only AudienceRestriction and OneTimeUse", condition.name());
            }
        }
    }
}
