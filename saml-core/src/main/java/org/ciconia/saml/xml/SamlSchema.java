package org.ciconia.saml.xml;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.xml.XMLConstants;
import javax.xml.transform.Source;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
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

    private static final Set<String> OPEN_CONTENT = Set.of("AttributeValue", "Condition", "Statement");

    private static final RetiringPool<Validator> VALIDATORS = new RetiringPool<>(SamlSchema::newValidator);

    private SamlSchema() {}

    public static void require(Xml message) {
        Optional<String> departure = firstDeparture(message);
        if (departure.isPresent()) {
            throw new Refusal(ErrorCode.SCHEMA_INVALID, "a message valid against the SAML schema", departure.get());
        }
    }

    /** Names the element or attribute, but not the offending text, which may be personal. */
    public static Optional<String> firstDeparture(Xml message) {
        return VALIDATORS.lend(XmlGate.sizeAround(message), validator -> firstDeparture(message, validator));
    }

    private static Optional<String> firstDeparture(Xml message, Validator validator) {
        List<String> departures = new ArrayList<>();
        AtomicBoolean refused = new AtomicBoolean();
        validator.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException e) throws SAXException {
                Node at = (Node) validator.getProperty(CURRENT_ELEMENT);
                if (departures.isEmpty() && !isInOpenContent(at)) {
                    SchemaErrors.inWords(String.valueOf(e.getMessage()), at == null ? message.dom() : at)
                            .ifPresent(departures::add);
                    refused.set(true);
                }
            }
        });
        try {
            validator.validate(new DOMSource(message.dom()));
        } catch (SAXException | IOException e) {
            departures.add("a structure that cannot be validated");
        } finally {
            forget(validator);
        }
        return departures.stream()
                .findFirst()
                .or(() -> refused.get() ? Optional.of("a malformed value in the " + message.name()) : Optional.empty());
    }

    /** A validator holds on to its handler and its last element, and through them to a message that may be personal. */
    private static void forget(Validator validator) {
        try {
            validator.setErrorHandler(null);
            validator.validate(new DOMSource(Xml.root(Xml.Ns.DS, "KeyName").dom()));
        } catch (SAXException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Products use types from their own schemas here. An unknown Condition is refused later, by its name. */
    private static boolean isInOpenContent(@Nullable Node node) {
        return node != null
                && (OPEN_CONTENT.contains(String.valueOf(node.getLocalName()))
                        || isInOpenContent(node.getParentNode()));
    }

    private static Validator newValidator() {
        try {
            Validator validator = SCHEMA.newValidator();
            validator.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
            validator.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);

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
