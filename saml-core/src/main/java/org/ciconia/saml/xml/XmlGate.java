package org.ciconia.saml.xml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.w3c.dom.Comment;
import org.w3c.dom.DOMImplementation;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.w3c.dom.ProcessingInstruction;
import org.w3c.dom.Text;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** The only way bytes become XML: bounded in size, depth and number of nodes, with no DOCTYPE and no repeated ID. */
public final class XmlGate {
    private static final DOMImplementation DOM = newParser(1).getDOMImplementation();
    private static final List<String> ID_ATTRIBUTES = List.of("ID", "Id");
    private static final String DEPTH_LIMIT_ERROR = "JAXP00010006";

    private static final String SIZE = "size";

    /** A node takes about 100 bytes of memory, and as few as three of a message. Real messages have a few hundred. */
    private static final int MOST_NODES = 10_000;

    /** Up to this size a message cannot have too many nodes. */
    private static final int SMALL_BYTES = 24 * 1024;

    private final int mostBytes;
    private final int deepest;

    private final RetiringPool<DocumentBuilder> parsers;

    public XmlGate(int mostBytes, int deepest) {
        this.mostBytes = mostBytes;
        this.deepest = deepest;
        this.parsers = new RetiringPool<>(() -> newParser(deepest));
    }

    /** Parses a protocol message or assertion. */
    public Xml message(byte[] bytes) {
        if (bytes.length > SMALL_BYTES && bytes.length <= mostBytes) {
            requireFewNodes(bytes);
        }
        Xml root = document(bytes);
        requireUnambiguous(root);
        return root;
    }

    /** Refuses what two readers could read differently. */
    public static void requireUnambiguous(Xml root) {
        Set<String> ids = new HashSet<>();
        for (Xml element : root.tree()) {
            refuseRepeatedId(element, ids);
            refuseSplitValue(element);
        }
    }

    public Xml document(byte[] bytes) {
        if (bytes.length > mostBytes) {
            throw new Refusal(ErrorCode.MESSAGE_TOO_LARGE, "at most " + mostBytes + " bytes", bytes.length);
        }
        return parsers.lend(bytes.length, parser -> {
            try {
                Document document = parser.parse(new ByteArrayInputStream(bytes));
                document.setUserData(SIZE, bytes.length, null);
                return new Xml(document.getDocumentElement());
            } catch (SAXException | IOException e) {
                throw explain(e);
            }
        });
    }

    /** The bytes of the document that this element was parsed from, or the most there can be if it was not parsed. */
    static int sizeAround(Xml element) {
        return element.dom().getOwnerDocument().getUserData(SIZE) instanceof Integer size ? size : Integer.MAX_VALUE;
    }

    /** Counted as the bytes stream by, before any tree is built. */
    private void requireFewNodes(byte[] bytes) {
        try {
            NodeCounter.requireAtMost(Math.max(MOST_NODES, mostBytes / 32), bytes, deepest);
        } catch (SAXException | IOException e) {
            throw explain(e);
        }
    }

    /** The parser's own words can quote the document, so only the position is passed on. */
    private Refusal explain(Exception e) {
        String reason = String.valueOf(e.getMessage());
        if (reason.contains("disallow-doctype-decl")) {
            return new Refusal(ErrorCode.XML_DOCTYPE, "no DOCTYPE", "one");
        }
        if (reason.contains(DEPTH_LIMIT_ERROR)) {
            return new Refusal(ErrorCode.XML_TOO_DEEP, "at most " + deepest + " levels", "more");
        }
        String where = e instanceof SAXParseException at
                ? "an error at line " + at.getLineNumber() + ", column " + at.getColumnNumber()
                : "bytes that are not text in the declared encoding";
        return new Refusal(ErrorCode.XML_MALFORMED, "well-formed XML", where);
    }

    private static void refuseRepeatedId(Xml element, Set<String> seen) {
        for (String name : ID_ATTRIBUTES) {
            Optional<String> id = element.attribute(name);
            if (id.isPresent() && !seen.add(id.get())) {
                throw new Refusal(ErrorCode.XML_DUPLICATE_ID, "each ID once", id.get() + " twice");
            }
        }
    }

    /** A comment inside a value is refused. Signatures ignore comments, and some readers would cut the value off there. */
    private static void refuseSplitValue(Xml element) {
        boolean text = false;
        boolean splitter = false;
        for (Node node = element.dom().getFirstChild(); node != null; node = node.getNextSibling()) {
            text |= node instanceof Text piece && !piece.getData().isBlank();
            splitter |= node instanceof Comment || node instanceof ProcessingInstruction;
        }
        if (text && splitter) {
            throw new Refusal(ErrorCode.XML_VALUE_SPLIT, "plain text in " + element.name(), "a comment inside it");
        }
    }

    static Document newDocument() {
        return DOM.createDocument(null, null, null);
    }

    private static DocumentBuilder newParser(int deepest) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);

            factory.setAttribute("jdk.xml.maxElementDepth", String.valueOf(deepest));
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return builder;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
