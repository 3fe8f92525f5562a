package org.ciconia.saml.xml;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.transform.Source;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Checks a message against the SAML schemas without changing it. */
public final class SamlSchema {
    private static final String CURRENT_ELEMENT = "http://apache.org/xml/properties/dom/current-element-node";

    /** In import order, so that no schema location is ever followed. */
    private static final Schema SCHEMA = load(
            "xmldsig-core-schema.xsd",
            "xenc-schema.xsd",
            "xenc11-schema.xsd",
            "saml-schema-assertion-2.0.xsd",
            "saml-schema-protocol-2.0.xsd");

    private SamlSchema() {}

    public static void require(Xml message) {
        Optional<String> departure = firstDeparture(message);
        if (departure.isPresent()) {
            throw new Refusal(Problem.SCHEMA_INVALID, "a message valid against the SAML schema", departure.get());
        }
    }

    /** Names the rule and the element, but not the offending text, which may be personal. */
    public static Optional<String> firstDeparture(Xml message) {
        Validator validator = newValidator();
        List<String> departures = new ArrayList<>();
        validator.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException e) throws SAXException {
                Node at = (Node) validator.getProperty(CURRENT_ELEMENT);
                if (departures.isEmpty() && !isInAttributeValue(at)) {
                    String rule = String.valueOf(e.getMessage()).split(":", 2)[0];
                    departures.add(rule + " at " + (at == null ? message.name() : at.getLocalName()));
                }
            }
        });
        try {
            validator.validate(new DOMSource(message.dom()));
        } catch (SAXException | IOException e) {
            departures.add("a structure that cannot be validated");
        }
        return departures.stream().findFirst();
    }

    /** Products type their values with schemas of their own, which are none of our business. */
    private static boolean isInAttributeValue(@Nullable Node node) {
        return node != null
                && ("AttributeValue".equals(node.getLocalName()) || isInAttributeValue(node.getParentNode()));
    }

    /** Not reused: a validator keeps every name it has met, and senders choose the names. */
    private static Validator newValidator() {
        try {
            Validator validator = SCHEMA.newValidator();
            validator.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");

            return validator;
        } catch (SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Schema load(String... files) {
        try {
            SchemaFactory factory = SchemaFactory.newDefaultInstance();
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            return factory.newSchema(Arrays.stream(files)
                    .map(file -> new StreamSource(SamlSchema.class.getResourceAsStream("schema/" + file)))
                    .toArray(Source[]::new));
        } catch (SAXException e) {
            throw new IllegalStateException(e);
        }
    }
}
