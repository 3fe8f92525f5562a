package org.ciconia.system.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Forger;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Leg;
import org.ciconia.system.support.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A genuine message is changed in one way and properly signed again, so that only one check can refuse it. */
class OneCheckFailsIT {
    private static final String ELSEWHERE = "https://elsewhere.example/saml";
    private static final String SAML = "urn:oasis:names:tc:SAML:2.0:assertion";

    private record Case(String name, String code, Consumer<Message> change) {
        Stream<Arguments> on(Stream<Leg> legs) {
            return legs.map(leg -> arguments(leg, name, code, change));
        }
    }

    static Stream<Arguments> everyMessage() {
        return Stream.of(
                        new Case("unknown issuer", "issuer-unknown", m -> m.text("Issuer", ELSEWHERE)),
                        new Case(
                                "other destination",
                                "destination-wrong",
                                m -> m.root().setAttribute("Destination", ELSEWHERE)),
                        new Case(
                                "no destination",
                                "destination-wrong",
                                m -> m.root().removeAttribute("Destination")),
                        new Case(
                                "issued long ago",
                                "message-expired",
                                m -> m.root().setAttribute("IssueInstant", minutes(-7))),
                        new Case(
                                "issued in the future",
                                "message-from-future",
                                m -> m.root().setAttribute("IssueInstant", minutes(10))),
                        new Case(
                                "other SAML version",
                                "message-unexpected",
                                m -> m.root().setAttribute("Version", "3.0")))
                .flatMap(one -> one.on(Stream.of(Leg.values())));
    }

    static Stream<Arguments> requests() {
        return Stream.of(
                        new Case(
                                "unregistered consumer",
                                "consumer-url-unknown",
                                m -> m.set("AuthnRequest", "AssertionConsumerServiceURL", ELSEWHERE)),
                        new Case("passive", "passive-unsupported", m -> m.set("AuthnRequest", "IsPassive", true)))
                .flatMap(one -> one.on(Leg.requests()));
    }

    static Stream<Arguments> storkRequests() {
        Stream<Arguments> both = Stream.of(
                        new Case("level 5", "request-invalid", m -> m.text("QualityAuthenticationAssuranceLevel", "5")),
                        new Case(
                                "unknown required attribute",
                                "attribute-unknown",
                                m -> m.attribute("surname").set("RequestedAttribute", "Name", "urn:shoe-size")))
                .flatMap(one -> one.on(Stream.of(Leg.PORTAL_ASKS_DE, Leg.DE_ASKS_ES)));
        Case third = new Case("a third country's citizen", "country-not-ours", m -> m.text("CitizenCountryCode", "DE"));
        return Stream.concat(both, third.on(Stream.of(Leg.DE_ASKS_ES)));
    }

    static Stream<Arguments> responses() {
        return Stream.of(
                        new Case(
                                "answers another request",
                                "login-unknown",
                                m -> m.set("Response", "InResponseTo", "_other")),
                        new Case("unsolicited", "login-unknown", m -> m.root().removeAttribute("InResponseTo")),
                        new Case(
                                "unknown element",
                                "schema-invalid",
                                m -> m.root().appendChild(m.create("<extra/>"))),
                        new Case("no assertion", "assertion-count", m -> m.remove("Assertion")),
                        new Case(
                                "second assertion",
                                "assertion-count",
                                m -> m.root()
                                        .appendChild(m.create(m.part("Assertion")
                                                .copy()
                                                .set("Assertion", "ID", "_second")
                                                .xml()))))
                .flatMap(one -> one.on(Leg.responses()));
    }

    static Stream<Arguments> assertions() {
        return Stream.of(
                        new Case(
                                "assertion by another issuer",
                                "assertion-issuer-wrong",
                                m -> m.part("Assertion").text("Issuer", ELSEWHERE)),
                        new Case("other audience", "audience-wrong", m -> m.text("Audience", ELSEWHERE)),
                        new Case("no audience", "audience-wrong", m -> m.remove("AudienceRestriction")),
                        new Case(
                                "other recipient",
                                "recipient-wrong",
                                m -> m.set("SubjectConfirmationData", "Recipient", ELSEWHERE)),
                        new Case(
                                "confirms another request",
                                "in-response-to-wrong",
                                m -> m.set("SubjectConfirmationData", "InResponseTo", "_other")),
                        new Case(
                                "confirmation ended",
                                "message-expired",
                                m -> m.set("SubjectConfirmationData", "NotOnOrAfter", minutes(-2))),
                        new Case(
                                "conditions ended",
                                "message-expired",
                                m -> m.set("Conditions", "NotOnOrAfter", minutes(-2))),
                        new Case(
                                "conditions not begun",
                                "message-from-future",
                                m -> m.set("Conditions", "NotBefore", minutes(10))),
                        new Case(
                                "old assertion",
                                "message-expired",
                                m -> m.set("Assertion", "IssueInstant", minutes(-7))),
                        new Case(
                                "an old session at the IdP",
                                "message-expired",
                                m -> m.set("AuthnStatement", "AuthnInstant", minutes(-60))),
                        new Case(
                                "an ended session at the IdP",
                                "message-expired",
                                m -> m.set("AuthnStatement", "SessionNotOnOrAfter", minutes(-2))),
                        new Case(
                                "unenforced condition",
                                "condition-unknown",
                                m -> m.find("Conditions").appendChild(m.create("<Condition xmlns='" + SAML + "'/>"))),
                        new Case(
                                "not a bearer",
                                "subject-unusable",
                                m -> m.set(
                                        "SubjectConfirmation",
                                        "Method",
                                        "urn:oasis:names:tc:SAML:2.0:cm:holder-of-key")))
                .flatMap(one -> one.on(Leg.responses()));
    }

    static Stream<Arguments> storkResponses() {
        return Stream.of(
                        new Case(
                                "level too low",
                                "level-too-low",
                                m -> m.attribute("citizenQAALevel").text("AttributeValue", "2")),
                        new Case(
                                "mandatory attribute absent",
                                "attribute-missing",
                                m -> m.attribute("surname").remove()),
                        new Case(
                                "impossible date",
                                "attribute-invalid",
                                m -> m.attribute("dateOfBirth").text("AttributeValue", "19840231")),
                        new Case(
                                "identifier for another country",
                                "identifier-wrong",
                                m -> m.attribute("eIdentifier").text("AttributeValue", "ES/FR/abc")))
                .flatMap(one -> one.on(Stream.of(Leg.ES_ANSWERS_DE, Leg.DE_ANSWERS_PORTAL)));
    }

    static Stream<Arguments> idpResponses() {
        return Stream.of(
                        new Case(
                                "level too low",
                                "level-too-low",
                                m -> m.text("AuthnContextClassRef", "http://eidas.europa.eu/LoA/low")),
                        new Case(
                                "unknown level", "level-too-low", m -> m.text("AuthnContextClassRef", "urn:very-high")),
                        new Case(
                                "mandatory attribute absent",
                                "attribute-missing",
                                m -> m.attribute("CurrentFamilyName").remove()),
                        new Case(
                                "transient subject",
                                "subject-unusable",
                                m -> m.set("NameID", "Format", "urn:oasis:names:tc:SAML:2.0:nameid-format:transient")))
                .flatMap(one -> one.on(Stream.of(Leg.IDP_ANSWERS_ES)));
    }

    static Stream<Arguments> plainRequests() {
        return new Case("unknown level", "level-unavailable", m -> m.text("AuthnContextClassRef", "urn:very-high"))
                .on(Stream.of(Leg.ES_ASKS_IDP));
    }

    static Stream<Arguments> peerResponses() {
        return new Case(
                        "another country's citizen",
                        "identifier-wrong",
                        m -> m.attribute("eIdentifier").text("AttributeValue", "DE/DE/abc"))
                .on(Stream.of(Leg.ES_ANSWERS_DE));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource({
        "everyMessage",
        "requests",
        "storkRequests",
        "plainRequests",
        "responses",
        "assertions",
        "storkResponses",
        "idpResponses",
        "peerResponses"
    })
    void isRefusedByName(Leg leg, String name, String code, Consumer<Message> change) throws Exception {
        try (Journey journey = Journey.spanish()) {
            leg.assertRefuses(journey, leg.altered(journey, change), code);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theSameMessageUnchangedPasses(Leg leg) throws Exception {
        try (Journey journey = Journey.spanish()) {
            assertThat(journey.finish(leg.altered(journey, message -> {})).attributes())
                    .containsEntry("surname", List.of("Castañeda Ruiz"));
        }
    }

    @Test
    void anAnswerFromAKnownPartyThatWasNotAskedIsRefused() throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = Leg.ES_ANSWERS_DE.reach(journey);
            Message message = Message.in(genuine);
            message.all("Issuer")
                    .forEach(issuer -> issuer.setTextContent(Demo.shared().url(Server.IDP_MOCK) + "/de/metadata/idp"));
            Forger germanIdp = new Forger(Demo.shared().key(Server.IDP_MOCK, "de-signing-1"));
            Leg.ES_ANSWERS_DE.assertRefuses(journey, germanIdp.resend(genuine, message), "responder-wrong");
        }
    }

    @Test
    void thePortalRefusesAnotherCountryThanItAskedFor() throws Exception {
        try (Journey journey = new Journey(Demo.shared(), "ES", "lucia", "/login?country=ES")) {
            Visit visit = Leg.DE_ANSWERS_PORTAL.altered(
                    journey, m -> m.attribute("eIdentifier").text("AttributeValue", "DE/DE/abc"));
            Leg.DE_ANSWERS_PORTAL.assertRefuses(journey, visit, "identifier-wrong");
        }
    }

    @Test
    void aRequiredValueThatStorkCannotSayStopsTheLoginBeforeConsent() throws Exception {
        try (Journey journey = new Journey(Demo.shared(), "ES", "mateo", "/services/tax")) {
            journey.send(Leg.DE_ASKS_ES.altered(
                    journey, m -> m.attribute("gender").set("RequestedAttribute", "isRequired", true)));
            Visit visit = Leg.IDP_ANSWERS_ES.altered(
                    journey, m -> m.attribute("Gender").text("AttributeValue", "Unspecified"));
            Leg.IDP_ANSWERS_ES.assertRefuses(journey, visit, "attribute-untranslatable");
        }
    }

    @Test
    void aNationalIdpMustEncrypt() throws Exception {
        Leg leg = Leg.IDP_ANSWERS_ES;
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            leg.assertRefuses(
                    journey,
                    leg.forger().resend(genuine, leg.envelope().open(Message.in(genuine))),
                    "assertion-not-encrypted");
        }
    }

    @Test
    void anAssertionForAnotherKeyIsRefused() throws Exception {
        Leg leg = Leg.IDP_ANSWERS_ES;
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            Message misdirected =
                    Leg.ES_ANSWERS_DE.envelope().close(leg.envelope().open(Message.in(genuine)));
            leg.assertRefuses(journey, leg.forger().resend(genuine, misdirected), "decryption-failed");
        }
    }

    private static String minutes(int fromNow) {
        return Instant.now().plus(Duration.ofMinutes(fromNow)).toString();
    }
}
