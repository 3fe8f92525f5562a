package org.ciconia.saml.xml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.ext.DefaultHandler2;

/** Counts the nodes that a document's tree would have, without building it. */
final class NodeCounter extends DefaultHandler2 {
    private final int most;
    private int nodes;
    private boolean inText;

    private NodeCounter(int most) {
        this.most = most;
    }

    static void requireAtMost(int most, byte[] document, int deepest) throws SAXException, IOException {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            SAXParser parser = factory.newSAXParser();
            NodeCounter counter = new NodeCounter(most);
            parser.setProperty("jdk.xml.maxElementDepth", String.valueOf(deepest));
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", counter);
            parser.parse(new ByteArrayInputStream(document), counter);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) {
        add(1 + attributes.getLength());
    }

    @Override
    public void endElement(String uri, String localName, String name) {
        add(0);
    }

    /** One text may arrive in several pieces. */
    @Override
    public void characters(char[] text, int start, int length) {
        add(inText ? 0 : 1);
        inText = true;
    }

    @Override
    public void comment(char[] text, int start, int length) {
        add(1);
    }

    @Override
    public void processingInstruction(String target, String data) {
        add(1);
    }

    @Override
    public void startCDATA() {
        add(1);
    }

    private void add(int more) {
        inText = false;
        nodes += more;
        if (nodes > most) {
            throw new Refusal(
                    ErrorCode.MESSAGE_TOO_LARGE, "at most " + most + " elements, attributes and texts", "more");
        }
    }
}
