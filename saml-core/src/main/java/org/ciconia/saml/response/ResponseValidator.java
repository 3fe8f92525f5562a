package org.ciconia.saml.response;

import static java.util.Objects.requireNonNull;
import static org.ciconia.saml.response.Check.ASSERTION_ISSUER;
import static org.ciconia.saml.response.Check.ASSERTION_SIGNATURE;
import static org.ciconia.saml.response.Check.ATTRIBUTES;
import static org.ciconia.saml.response.Check.AUDIENCE;
import static org.ciconia.saml.response.Check.AUTHN_STATEMENT;
import static org.ciconia.saml.response.Check.CONDITIONS;
import static org.ciconia.saml.response.Check.DESTINATION;
import static org.ciconia.saml.response.Check.ENCRYPTION;
import static org.ciconia.saml.response.Check.FIRST_ANSWER;
import static org.ciconia.saml.response.Check.FIRST_USE;
import static org.ciconia.saml.response.Check.FORM;
import static org.ciconia.saml.response.Check.IDENTIFIER;
import static org.ciconia.saml.response.Check.ISSUER;
import static org.ciconia.saml.response.Check.LEVEL;
import static org.ciconia.saml.response.Check.RECIPIENT;
import static org.ciconia.saml.response.Check.RESPONSE_SIGNATURE;
import static org.ciconia.saml.response.Check.SCHEMA;
import static org.ciconia.saml.response.Check.SESSION;
import static org.ciconia.saml.response.Check.STATUS;
import static org.ciconia.saml.response.Check.SUBJECT;
import static org.ciconia.saml.response.Check.TIME;
import static org.ciconia.saml.response.Check.VALIDITY;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Identity.Authentication;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Demands;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.Checklist;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.IdentityValidator;
import org.ciconia.saml.binding.Freshness;
import org.ciconia.saml.binding.Freshness.Times;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.crypto.AssertionDecrypter;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.logout.SamlSession;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.Assertion;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;

/**
 * The one list of checks on a response, for the node, the portal and the test login. A login stops at the first check that
 * fails. A test login notes the failure and goes on. No check writes anything.
 */
public record ResponseValidator(Endpoints ours, Keys keys, XmlGate gate, Freshness freshness) {
    private static final List<String> KNOWN_CONDITIONS =
            List.of("AudienceRestriction", "OneTimeUse", "ProxyRestriction");

    /**
     * A login that waits for an answer.
     *
     * @param responder the name of the party that was asked
     */
    public record Pending<L>(L login, String loginId, String requestId, String responder, LoginRequest request) {}

    /**
     * A response that belongs to this login. The caller must use up the message's IDs, in the same transaction that moves the login on.
     *
     * @param identity throws the refusal if the response is a failure, or if its assertion does not hold
     */
    public record Answer<L>(L login, Inbound message, Supplier<Identity> identity, Optional<SamlSession> session) {}

    /**
     * @param logins finds the login that waits for an answer to a request ID, and refuses another browser's
     * @throws Refusal if the response is not genuine or belongs to no login. Such a response leaves every login as it was.
     */
    public <L> Answer<L> validate(SamlMessage message, Parties parties, Function<String, Optional<Pending<L>>> logins) {
        return validate(message, issuer -> SamlParty.of(parties.responder(issuer)), logins, new Checklist<>());
    }

    <L> Answer<L> validate(
            SamlMessage message,
            Function<String, SamlParty> senders,
            Function<String, Optional<Pending<L>>> logins,
            Checklist<Check> checks) {
        Xml response = message.xml();
        String claimed = "";
        String sender = "";
        String loginId = "";
        try {
            checks.require(FORM, () -> SamlMessage.requireKind(response, Ns.SAMLP, "Response"));
            checks.run(SCHEMA, () -> SamlSchema.require(response));
            SamlParty party = senders.apply(issuerOf(response));
            claimed = party.name();
            checks.run(ISSUER, () -> requireIssuer(response, party));

            boolean mustBeSigned = needsSignature(response, party);
            boolean signed = verifySignature(RESPONSE_SIGNATURE, response, party, mustBeSigned, checks);
            // In an unsigned response only the assertion is believed. An unsigned failure can end only its own
            // browser's login.
            Xml signedAlone = !mustBeSigned && Status.read(response).succeeded()
                    ? assertionIn(response, party, false, checks)
                    : null;
            boolean verified = signed || signedAlone != null;
            sender = verified ? party.name() : "";
            checks.run(DESTINATION, () -> message.requireDestination(ours.consumer()));
            checks.run(TIME, () -> freshness.times().requireRecent(response));

            Pending<L> login = response.attribute("InResponseTo")
                    .or(() -> Optional.of(""))
                    .flatMap(logins)
                    .orElseThrow(() -> unsolicited(response, party));
            loginId = login.loginId();
            checks.run(FIRST_ANSWER, () -> requireFirstAnswer(response, party, login));

            List<Xml> used = new ArrayList<>(List.of(response));
            Supplier<Identity> identity = checkedNow(() -> {
                checks.require(STATUS, () -> Status.read(response).requireSuccessFrom(party.name()));
                Xml assertion = signedAlone != null ? signedAlone : assertionIn(response, party, signed, checks);
                validateAssertion(assertion, party, login.requestId(), checks);
                used.add(assertion);
                String consent = signed ? response.attribute("Consent").orElse(null) : null;
                return identityIn(assertion, party, login.request(), checks).changing(how -> how.withConsent(consent));
            });
            String entityId = party.asIdp().entityId();
            String id = response.requireAttribute("ID");
            Inbound genuine =
                    new Inbound("response", party, verified, entityId, id, message.sha256(), freshness.singleUse(used));
            Optional<SamlSession> session = used.stream().skip(1).findFirst().flatMap(SamlSession::inAssertion);
            return new Answer<>(login.login(), genuine, identity, session);
        } catch (RuntimeException e) {
            throw Refusal.of(e).about(loginId, sender, message.sha256()).concerning(claimed);
        }
    }

    /** Runs the checks at once, and keeps their refusal for the login, which sends it to the requester. */
    private static Supplier<Identity> checkedNow(Supplier<Identity> checking) {
        try {
            Identity found = checking.get();
            return () -> found;
        } catch (Refusal refusal) {
            return () -> {
                throw refusal;
            };
        }
    }

    private Xml assertionIn(Xml response, SamlParty party, boolean responseSigned, Checklist<Check> checks) {
        Xml assertion = checks.attempt(ENCRYPTION, () -> decryptedAssertion(response, party, responseSigned))
                // A test login reads on in an assertion that should have been encrypted.
                .or(() -> response.children(Ns.SAML, "Assertion").stream().findFirst())
                .orElseThrow(Checklist::stopped);
        boolean mustBeSigned =
                !needsSignature(response, party) || party.samlPolicy().signs().assertion();
        verifySignature(
                ASSERTION_SIGNATURE, assertion, party, mustBeSigned || XmlSignatures.isSigned(assertion), checks);
        return assertion;
    }

    private void validateAssertion(Xml assertion, SamlParty party, String requestId, Checklist<Check> checks) {
        checks.run(ASSERTION_ISSUER, () -> requireAssertionIssuer(assertion, party));
        // A test login stops here too, since the assertion may be a real citizen's from another login.
        checks.require(RECIPIENT, () -> requireConfirmation(assertion, requestId));
        checks.run(VALIDITY, () -> requireCurrent(assertion, requestId));
        checks.run(AUDIENCE, () -> requireAudience(assertion));
        checks.run(CONDITIONS, () -> refuseUnknownConditions(assertion));
        checks.run(FIRST_USE, () -> freshness.requireUnused(party.asIdp().entityId(), assertion));
    }

    /** From a national IdP, the identifier in the result is that IdP's own name for the citizen. */
    private Identity identityIn(Xml assertion, SamlParty party, LoginRequest request, Checklist<Check> checks) {
        Requirements asked = party.askable(request.requirements());
        Identity stated = checks.attempt(
                        AUTHN_STATEMENT,
                        () -> party.profile()
                                .authenticationIn(assertion, asked.assurance())
                                .atMost(
                                        party.policy().highestLevel(),
                                        party.policy().nonNotified()))
                .orElseThrow(Checklist::stopped);
        checks.run(SESSION, () -> requireLiveSession(stated, party, request.demands()));
        Identity accepted = checks.attempt(LEVEL, () -> IdentityValidator.requireLevel(stated, asked))
                .orElse(stated);
        Identity identity = accepted.with(checks.attempt(ATTRIBUTES, () -> attributesIn(assertion, party, asked))
                .orElse(Map.of()));
        if (party.isNationalIdp()) {
            return checks.attempt(SUBJECT, () -> withSubject(identity, assertion, party, asked))
                    .orElse(identity);
        }
        Country origin = party.kind() == PartyKind.PEER ? party.country() : request.citizenCountry();
        checks.run(
                IDENTIFIER,
                () -> IdentityValidator.requireIdentifierBetween(
                        origin, request.service().country(), identity));
        return identity;
    }

    /** An unsigned response need not name its issuer, which is then the assertion's. */
    private static String issuerOf(Xml response) {
        boolean named = response.child(Ns.SAML, "Issuer").isPresent();
        return SamlMessage.issuerOf(
                named
                        ? response
                        : response.children(Ns.SAML, "Assertion").stream()
                                .findFirst()
                                .orElse(response));
    }

    private void requireIssuer(Xml response, SamlParty party) {
        Refusal.unlessEqual(ErrorCode.ISSUER_UNKNOWN, party.asIdp().entityId(), issuerOf(response));
        freshness.times().requireCurrentMetadata(party.name(), party.asIdp().validUntil());
    }

    private static boolean needsSignature(Xml response, SamlParty party) {
        return XmlSignatures.isSigned(response) || party.samlPolicy().signs().response();
    }

    /** Returns whether a signature of the party covers the element. */
    private static boolean verifySignature(
            Check check, Xml element, SamlParty party, boolean needed, Checklist<Check> checks) {
        if (!needed) {
            checks.skip(check);
            return false;
        }
        return checks.run(check, () -> XmlSignatures.verify(element, party.trustAsIdp()));
    }

    /** No login waits for the response, either because it was used already or because nobody asked. */
    private Refusal unsolicited(Xml response, SamlParty party) {
        freshness.requireUnseen(party.asIdp().entityId(), response);
        return response.attribute("InResponseTo")
                .map(id -> new Refusal(ErrorCode.LOGIN_UNKNOWN, "an answer to a login in progress", id))
                .orElseGet(() -> new Refusal(ErrorCode.LOGIN_UNKNOWN, "InResponseTo", "an unsolicited response"));
    }

    private void requireFirstAnswer(Xml response, SamlParty party, Pending<?> login) {
        String answers = response.attribute("InResponseTo")
                .orElseThrow(() -> new Refusal(ErrorCode.IN_RESPONSE_TO_WRONG, login.requestId(), "no InResponseTo"));
        Refusal.unlessEqual(ErrorCode.RESPONDER_WRONG, login.responder(), party.name());
        freshness.requireUnused(party.asIdp().entityId(), response);
        Refusal.unlessEqual(ErrorCode.MESSAGE_REPLAYED, "an answer to " + login.requestId(), "an answer to " + answers);
    }

    private Xml decryptedAssertion(Xml response, SamlParty party, boolean responseSigned) {
        Xml found = Assertion.onlyIn(response);
        if (found.is(Ns.SAML, "EncryptedAssertion")) {
            return new AssertionDecrypter(keys.current().decrypting(), gate)
                    .decrypt(found, party.suiteAsIdp(), responseSigned);
        }
        if (party.mustEncrypt()) {
            throw new Refusal(ErrorCode.ASSERTION_NOT_ENCRYPTED, "an EncryptedAssertion", "one in clear");
        }
        return found;
    }

    private static void requireAssertionIssuer(Xml assertion, SamlParty party) {
        SamlMessage.requireKind(assertion, Ns.SAML, "Assertion");
        Refusal.unlessEqual(
                ErrorCode.ASSERTION_ISSUER_WRONG, party.asIdp().entityId(), SamlMessage.issuerOf(assertion));
    }

    private void requireConfirmation(Xml assertion, String requestId) {
        Xml data = Assertion.bearerData(assertion, ours.consumer(), requestId);
        Refusal.unlessEqual(
                ErrorCode.RECIPIENT_WRONG,
                ours.consumer(),
                data.attribute("Recipient").orElse(null));
        Refusal.unlessEqual(
                ErrorCode.IN_RESPONSE_TO_WRONG,
                requestId,
                data.attribute("InResponseTo").orElse(null));
    }

    private void requireCurrent(Xml assertion, String requestId) {
        freshness.times().requireRecent(assertion);
        Xml confirmation = Assertion.bearerData(assertion, ours.consumer(), requestId);
        if (confirmation.time("NotOnOrAfter").isEmpty()) {
            throw new Refusal(ErrorCode.SUBJECT_UNUSABLE, "NotOnOrAfter on the bearer confirmation", null);
        }
        freshness.times().requireInForce(confirmation);
        assertion.child(Ns.SAML, "Conditions").ifPresent(freshness.times()::requireInForce);
    }

    /** There must be a restriction, and every one must name us. */
    private void requireAudience(Xml assertion) {
        List<List<String>> restrictions =
                assertion.inside(Ns.SAML, "Conditions", Ns.SAML, "AudienceRestriction").stream()
                        .map(restriction ->
                                restriction.children().stream().map(Xml::text).toList())
                        .toList();
        if (restrictions.isEmpty() || !restrictions.stream().allMatch(names -> names.contains(ours.spEntityId()))) {
            throw new Refusal(ErrorCode.AUDIENCE_WRONG, ours.spEntityId(), restrictions);
        }
    }

    /** SAML forbids relying on an assertion with a condition that one does not enforce. */
    private static void refuseUnknownConditions(Xml assertion) {
        for (Xml condition :
                assertion.child(Ns.SAML, "Conditions").map(Xml::children).orElse(List.of())) {
            if (KNOWN_CONDITIONS.stream().noneMatch(name -> condition.is(Ns.SAML, name))) {
                throw new Refusal(
                        ErrorCode.CONDITION_UNKNOWN,
                        "only " + KNOWN_CONDITIONS,
                        (condition.name() + " " + condition.dom().getAttributeNS(Ns.XSI.uri(), "type")).strip());
            }
        }
    }

    /** If our request said ForceAuthn, an older session at the IdP will not do. */
    private void requireLiveSession(Identity identity, SamlParty party, Demands demands) {
        Times times = freshness.times();
        Authentication how = requireNonNull(identity.authentication());
        times.requireBegun("AuthnInstant", how.at());
        if (party.profile().forcesLogin()) {
            times.requireNotEnded(
                    "the login lifetime from AuthnInstant",
                    how.at().plus(times.limits().loginLifetime()));
        }
        Optional.ofNullable(how.sessionEnd()).ifPresent(end -> times.requireNotEnded("SessionNotOnOrAfter", end));
        IdentityValidator.requireFreshLogin(identity, demands, times.limits().clockSkew());
    }

    /** The node derives identifiers itself, so it does not even read one that a national IdP offers for a citizen. */
    private static Map<Attribute, List<String>> attributesIn(Xml assertion, SamlParty party, Requirements asked) {
        Requirements read = party.isNationalIdp() ? asked.without(Attribute.IDENTIFIER) : asked;
        Map<Attribute, List<String>> values = party.profile().attributesIn(assertion, read);
        boolean hides = !assertion
                .inside(Ns.SAML, "AttributeStatement", Ns.SAML, "EncryptedAttribute")
                .isEmpty();
        // To report a hidden attribute as missing would give the operator advice that cannot help.
        if (hides
                && read.required().stream()
                        .anyMatch(one -> values.getOrDefault(one, List.of()).isEmpty())) {
            throw new Refusal(ErrorCode.PART_ENCRYPTED, "plain attributes in the assertion", "an EncryptedAttribute");
        }
        IdentityValidator.requireAttributes(values, read);
        return values;
    }

    private static Identity withSubject(Identity identity, Xml assertion, SamlParty party, Requirements asked) {
        Optional<String> found = party.profile().subjectIn(assertion);
        if (found.isEmpty()
                && !assertion.inside(Ns.SAML, "Subject", Ns.SAML, "EncryptedID").isEmpty()) {
            throw new Refusal(ErrorCode.PART_ENCRYPTED, "a plain NameID in the assertion", "an EncryptedID");
        }
        if (!asked.all().contains(Attribute.IDENTIFIER)) {
            return identity;
        }
        String subject = found.orElseThrow(() -> new Refusal(
                ErrorCode.SUBJECT_UNUSABLE,
                "a lasting NameID, or one value of the attribute named as subject",
                "none, or a transient one"));
        IdentityValidator.requireSubjectIsNotTheRepresentative(subject, identity);
        return identity.with(Attribute.IDENTIFIER, List.of(subject));
    }
}
