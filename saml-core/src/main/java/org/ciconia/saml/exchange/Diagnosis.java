package org.ciconia.saml.exchange;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Demands;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Asserted;
import org.ciconia.saml.profile.AuthnStatements;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.ReceivedAttributes;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** One answer to a test login, put through each of a login's checks in turn. It yields a report and never an identity. */
public final class Diagnosis {
    private static final Duration PROMPT = Duration.ofSeconds(5);

    private final ResponseChecks checks;
    private final Party party;
    private final Need asked;
    private final Demands demands;
    private final String requestId;
    private final Checklist list = new Checklist();
    private @Nullable Xml assertion;
    private @Nullable String level;
    private List<TestReport.Received> attributes = List.of();

    public Diagnosis(ResponseChecks checks, Party party, Need asked, Demands demands, String requestId) {
        this.demands = demands;
        this.checks = checks;
        this.party = party;
        this.asked = party.kind() == PartyKind.IDP ? asked.without(Attribute.IDENTIFIER) : asked;
        this.requestId = requestId;
    }

    public TestReport of(Supplier<Inbound> arriving, Country home) {
        if (list.same(
                "Form",
                "a SAML 2.0 Response",
                () -> Messages.requireKind(arriving.get().message(), Ns.SAMLP, "Response"))) {
            Inbound inbound = arriving.get();
            boolean signed = checkResponse(inbound);
            if (list.same("Status", "Success", () -> requireSuccess(Status.read(inbound.message())))) {
                open(inbound.message(), signed);
            }
            if (assertion == null) {
                list.skip("Assertion", "there is none that can be read");
            } else {
                checkAssertion(assertion, signed, home);
            }
            if (list.allPassed()) {
                // So that this list can never be kinder than a login.
                list.same("All together", "a login that the node accepts", () -> {
                    VerifiedResponse verified = checks.verify(inbound, new Parties(List.of(party)));
                    checks.claim(verified, party.name());
                    checks.read(verified, asked);
                });
                checkDelay(inbound.message());
            }
        }
        return list.report(party.name(), checks.freshness().clock().instant(), level, attributes);
    }

    /** Returns whether a signature of the party covers it. */
    private boolean checkResponse(Inbound inbound) {
        Xml response = inbound.message();
        String entityId = party.asIdp().entityId();
        list.same("Schema", "valid", () -> SamlSchema.require(response));
        list.same(
                "Issuer",
                entityId,
                () -> Refusal.unlessEqual(Problem.ISSUER_UNKNOWN, entityId, ResponseChecks.issuerOf(response)));
        boolean signed = checkSignature(
                "Signature on the response", response, party.policy().signs().response());
        list.same(
                "Destination",
                checks.ours().consumer(),
                () -> Messages.requireDestination(
                        response, checks.ours().consumer(), XmlSignatures.isSigned(response)));
        list.same("First answer to this request", requestId, () -> {
            String answers = response.attribute("InResponseTo")
                    .orElseThrow(() -> new Refusal(Problem.IN_RESPONSE_TO_WRONG, requestId, "no InResponseTo"));
            checks.freshness().requireUnseen(entityId, response);
            Refusal.unlessEqual(Problem.MESSAGE_REPLAYED, "an answer to " + requestId, "an answer to " + answers);
        });
        list.run("Time", "issued just now", () -> {
            checks.freshness().times().requireRecent(response);
            return "issued at " + response.requireTime("IssueInstant");
        });
        return signed;
    }

    private boolean checkSignature(String name, Xml element, boolean needed) {
        if (!needed && !XmlSignatures.isSigned(element)) {
            list.skip(name, "there is none, and the policy needs none");
            return false;
        }
        return list.same(name, "by a key in its metadata", () -> XmlSignatures.verify(element, party.trustAsIdp()));
    }

    private static void requireSuccess(Status status) {
        if (!status.succeeded()) {
            throw new Refusal(status.failure().problem(), "Success", status);
        }
    }

    private void open(Xml response, boolean signed) {
        // One in clear is worth reading on, even where the policy refuses it.
        assertion = response.children(Ns.SAML, "Assertion").stream().findFirst().orElse(null);
        boolean encrypted = assertion == null;
        boolean needed = party.profile().encryptsAssertions() && !party.policy().allowUnencrypted();
        list.run("Encryption", needed ? "one assertion, encrypted for our key" : "one assertion", () -> {
            assertion = checks.onlyAssertion(response, party, signed);
            return encrypted ? "one, encrypted for our key" : "one, in clear";
        });
    }

    private void checkAssertion(Xml found, boolean signed, Country home) {
        AssertionChecks each = new AssertionChecks(checks.ours(), checks.freshness());
        checkSignature(
                "Signature on the assertion",
                found,
                party.policy().signs().assertion()
                        || (!signed && !party.policy().signs().response()));
        list.same(
                "Issuer of the assertion", party.asIdp().entityId(), () -> AssertionChecks.requireIssuer(found, party));
        if (!list.same(
                "Recipient and request",
                checks.ours().consumer() + ", " + requestId,
                () -> each.requireConfirmation(found, requestId))) {
            // It may be a real citizen's, taken from another login.
            list.skip("Content", "it is not read, as the assertion was not made for this test");
            return;
        }
        list.same("Validity", "in force now", () -> {
            each.requireCurrent(found, requestId);
            Identity identity = party.profile()
                    .readIdentity(found, asked.with(List.of(), List.of()))
                    .identity();
            each.requireLiveSession(identity, party);
            IdentityChecks.requireFreshLogin(
                    identity, demands, checks.freshness().limits().clockSkew());
        });
        list.same("Audience", checks.ours().spEntityId(), () -> each.requireAudience(found));
        list.same("Conditions", "only those that we enforce", () -> AssertionChecks.refuseUnknownConditions(found));
        checkIdentity(found, home);
        attributes = new ReceivedAttributes(party.profile()).in(found);
    }

    private void checkIdentity(Xml found, Country home) {
        Profile profile = party.profile();
        Need nothing = asked.with(List.of(), List.of());
        list.run("Level", asked.assurance().toString(), () -> {
            Identity believed = profile.readIdentity(found, nothing)
                    .identity()
                    .atMost(party.policy().highestLevel(), party.policy().nonNotified());
            level = believed.level().key();
            String seen = AuthnStatements.contextsIn(found)
                            .map(context -> context + ", which counts as ")
                            .orElse("")
                    + level;
            return asked.assurance()
                    .accept(believed)
                    .map(accepted -> seen)
                    .orElseThrow(() -> new Refusal(Problem.LEVEL_TOO_LOW, asked.assurance(), seen));
        });
        if (party.kind() == PartyKind.IDP) {
            list.same("Subject", "a lasting name for the citizen", () -> {
                Asserted read = profile.readIdentity(found, nothing);
                AssertionChecks.refuseEncryptedParts(found, party, read, nothing);
                read.requireSubject();
            });
        } else {
            Need identifier = asked.with(List.of(Attribute.IDENTIFIER), List.of());
            list.same(
                    "Identifier",
                    party.country() + "/" + home + "/...",
                    () -> IdentityChecks.requireIdentifierBetween(
                            party.country(),
                            home,
                            profile.readIdentity(found, identifier).identity()));
        }
        list.run("Attributes", "at least " + keys(asked.required()), () -> {
            Asserted read = profile.readIdentity(found, asked);
            AssertionChecks.refuseEncryptedParts(found, party, read, asked);
            Identity identity = read.identity();
            IdentityChecks.requireAttributes(identity, asked);
            return keys(identity.attributes().keySet());
        });
    }

    private void checkDelay(Xml response) {
        Duration delay = Duration.between(
                response.requireTime("IssueInstant"), checks.freshness().clock().instant());
        list.advise(
                "Speed",
                "answer-slow",
                delay.compareTo(PROMPT) < 0,
                "here within " + PROMPT.toSeconds() + " s of being issued",
                "after " + Math.max(0, delay.toSeconds()) + " s");
    }

    private static String keys(Collection<Attribute> some) {
        return some.stream().map(Attribute::key).collect(Collectors.joining(", "));
    }
}
