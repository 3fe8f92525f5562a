package org.ciconia.system.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Clock;
import java.util.stream.Stream;
import javax.xml.crypto.dsig.SignatureMethod;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Forger;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Leg;
import org.ciconia.system.support.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;

/** Messages from someone who lacks the sender's key. */
class SignatureIT {
    private static final Credential STRANGER = new KeyMaker(Clock.systemUTC()).forMessages("stranger");

    /** Ways to keep a genuine signature in a message whose content is forged. */
    enum Wrapping {
        ORIGINAL_INSIDE_THE_SIGNATURE("signature-misplaced"),
        ORIGINAL_IN_EXTENSIONS("signature-misplaced"),
        SIGNED_ORIGINAL_IN_EXTENSIONS("signature-missing"),
        ORIGINAL_WITH_THE_SAME_ID("xml-duplicate-id"),
        ORIGINAL_BESIDE_THE_SIGNATURE("schema-invalid"),
        FORGED_ASSERTION_FIRST("signature-invalid"),
        FORGED_ASSERTION_AROUND_THE_ORIGINAL("signature-invalid");

        final String code;

        Wrapping(String code) {
            this.code = code;
        }
    }

    @ParameterizedTest
    @EnumSource
    void noSignature(Leg leg) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            Visit bare = genuine.form() == null
                    ? Visit.get(genuine.url().toString().replaceFirst("&SigAlg=.*", ""))
                    : Forger.carrying(
                            genuine, Forger.unsigned(Message.in(genuine)).xml());
            leg.assertRefuses(journey, bare, "signature-missing");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aStrangersKey(Leg leg) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            leg.assertRefuses(journey, new Forger(STRANGER).resend(genuine, Message.in(genuine)), "signature-invalid");
        }
    }

    @Test
    void aStrangersCertificateInTheMessageCountsForNothing() throws Exception {
        Leg leg = Leg.ES_ANSWERS_DE;
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            Message message = Message.in(genuine);
            Element keyInfo = message.text("X509Certificate", Certificates.base64(STRANGER.certificate()))
                    .find("KeyInfo");
            new Forger(STRANGER).sign(message).find("Signature").appendChild(keyInfo);
            leg.assertRefuses(journey, Forger.carrying(genuine, message.xml()), "signature-invalid");
        }
    }

    @ParameterizedTest
    @EnumSource
    void theRightKeyWithSha1(Leg leg) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            leg.assertRefuses(
                    journey,
                    leg.forger().using(SignatureMethod.RSA_SHA1).resend(genuine, Message.in(genuine)),
                    "algorithm-not-allowed");
        }
    }

    @ParameterizedTest
    @EnumSource
    void changedAfterSigning(Leg leg) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            Message message = Message.in(genuine);
            message.root().setAttribute("Consent", "urn:changed");
            leg.assertRefuses(journey, Forger.carrying(genuine, message.xml()), "signature-invalid");
        }
    }

    @Test
    void anAssertionSignedByAStrangerInsideAGenuineResponse() throws Exception {
        Leg leg = Leg.ES_ANSWERS_DE;
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            Message message = Message.in(genuine);
            new Forger(STRANGER).sign(message.part("Assertion"));
            leg.assertRefuses(journey, leg.forger().resend(genuine, message), "signature-invalid");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DigestMethod, http://www.w3.org/2000/09/xmldsig#sha1",
        "Transform, http://www.w3.org/TR/1999/REC-xpath-19991116",
        "CanonicalizationMethod, http://www.w3.org/TR/2001/REC-xml-c14n-20010315"
    })
    void aMethodOutsideTheListIsRefusedBeforeItRuns(String element, String algorithm) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = Leg.ES_ANSWERS_DE.reach(journey);
            Visit visit = Forger.carrying(
                    genuine,
                    Message.in(genuine).set(element, "Algorithm", algorithm).xml());
            Leg.ES_ANSWERS_DE.assertRefuses(journey, visit, "algorithm-not-allowed");
        }
    }

    @Test
    void rsa15KeyTransportIsRefusedEvenFromTheRightSender() throws Exception {
        Leg leg = Leg.IDP_ANSWERS_ES;
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            Message message = Message.in(genuine);
            message.part("EncryptedKey")
                    .set("EncryptionMethod", "Algorithm", "http://www.w3.org/2001/04/xmlenc#rsa-1_5");
            leg.assertRefuses(journey, leg.forger().resend(genuine, message), "algorithm-not-allowed");
        }
    }

    @Test
    void aReferenceToCipherTextIsNotFollowed() throws Exception {
        Leg leg = Leg.IDP_ANSWERS_ES;
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            Message message = Message.in(genuine);
            Element value = message.all("CipherValue").get(1);
            value.getParentNode()
                    .replaceChild(
                            message.create("<CipherReference xmlns='http://www.w3.org/2001/04/xmlenc#' URI='#x'/>"),
                            value);
            Outcome outcome = leg.assertRefuses(journey, leg.forger().resend(genuine, message), "decryption-failed");
            assertThat(Demo.shared().logged(leg.receiver(), outcome.reference()))
                    .contains("got a reference");
        }
    }

    static Stream<Arguments> wrappings() {
        return Stream.of(Leg.ES_ANSWERS_DE, Leg.DE_ANSWERS_PORTAL)
                .flatMap(leg -> Stream.of(Wrapping.values()).map(way -> arguments(leg, way)));
    }

    @ParameterizedTest
    @MethodSource("wrappings")
    void signatureWrapping(Leg leg, Wrapping way) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            leg.assertRefuses(
                    journey,
                    Forger.carrying(genuine, wrap(Message.in(genuine), way).xml()),
                    way.code);
        }
    }

    private static Message wrap(Message original, Wrapping way) {
        Message forged = original.copy().set("Response", "ID", "_forged").set("Assertion", "ID", "_forged-assertion");
        forged.attribute("surname").text("AttributeValue", "Impostor");
        Element bare = forged.create(Forger.unsigned(original.copy()).xml());
        switch (way) {
            case ORIGINAL_INSIDE_THE_SIGNATURE ->
                forged.find("Signature")
                        .appendChild(forged.create("<Object xmlns='http://www.w3.org/2000/09/xmldsig#'/>"))
                        .appendChild(bare);
            case ORIGINAL_IN_EXTENSIONS -> hide(forged, bare);
            case SIGNED_ORIGINAL_IN_EXTENSIONS -> hide(Forger.unsigned(forged), forged.create(original.xml()));
            case ORIGINAL_WITH_THE_SAME_ID -> hide(forged.set("Response", "ID", bare.getAttribute("ID")), bare);
            case ORIGINAL_BESIDE_THE_SIGNATURE -> forged.root().insertBefore(bare, forged.find("Signature"));
            case FORGED_ASSERTION_FIRST -> {
                original.root()
                        .insertBefore(original.create(forged.part("Assertion").xml()), original.find("Assertion"));
                return original;
            }
            case FORGED_ASSERTION_AROUND_THE_ORIGINAL -> {
                Element advice = forged.create("<Advice xmlns='urn:oasis:names:tc:SAML:2.0:assertion'/>");
                advice.appendChild(forged.create(original.part("Assertion").xml()));
                forged.find("Assertion").insertBefore(advice, forged.find("AuthnStatement"));
                forged.set("Response", "ID", bare.getAttribute("ID"));
            }
        }
        return forged;
    }

    private static void hide(Message forged, Element original) {
        Element extensions = forged.create(
                "<Extensions xmlns='urn:oasis:names:tc:SAML:2.0:protocol'><box xmlns='urn:box'/></Extensions>");
        extensions.getFirstChild().appendChild(original);
        forged.root().insertBefore(extensions, forged.find("Status"));
    }
}
