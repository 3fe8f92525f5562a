package org.ciconia.testkit.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.w3c.dom.Element;

/** What holds for a STORK response, whose assertion travels in clear. */
public interface StorkResponseCases extends ResponseCases {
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

    @TestFactory
    default Stream<DynamicTest> oneWrongStorkAttributeIsRefusedByName() {
        return Stream.of(
                refuses(
                        "level too low",
                        "level-too-low",
                        m -> m.attribute("citizenQAALevel").text("AttributeValue", "2")),
                refuses(
                        "mandatory attribute absent",
                        "attribute-missing",
                        m -> m.attribute("surname").remove()),
                refuses(
                        "impossible date",
                        "attribute-invalid",
                        m -> m.attribute("dateOfBirth").text("AttributeValue", "19840231")),
                refuses(
                        "identifier for another country",
                        "identifier-wrong",
                        m -> m.attribute("eIdentifier").text("AttributeValue", "ES/FR/abc")));
    }

    @TestFactory
    default Stream<DynamicTest> signatureWrappingIsRefused() {
        return Stream.of(Wrapping.values())
                .map(way -> refusesUnsigned(
                        way.name(), way.code, genuine -> wrap(genuine, way).xml()));
    }

    @Test
    default void aCommentThatSplitsAValueIsRefusedThoughTheSignatureHolds() throws Exception {
        Delivery delivery = newDelivery();
        String genuine = new String(Message.bytesIn(delivery.genuine()), UTF_8);
        assertThat(genuine).contains("Castañeda Ruiz");
        delivery.assertRefused(
                delivery.carrying(genuine.replace("Castañeda Ruiz", "Castañeda<!----> Ruiz")), "xml-value-split");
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
