package org.ciconia.mock.saml;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.XMLConstants;
import net.shibboleth.utilities.java.support.xml.BasicParserPool;
import net.shibboleth.utilities.java.support.xml.ElementSupport;
import net.shibboleth.utilities.java.support.xml.XMLParserException;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.opensaml.core.xml.io.UnmarshallingException;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.w3c.dom.Comment;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.ProcessingInstruction;
import org.w3c.dom.Text;
import org.xml.sax.SAXParseException;

/** Turns a stranger's bytes into an AuthnRequest. OpenSAML sees only XML that is bounded and has one reading. */
final class RequestParser {
    private static final String DEPTH_LIMIT_ERROR = "JAXP00010006";
    private static final int LONGEST_ID = 256;

    private final Limits limits;
    private final BasicParserPool parsers;

    RequestParser(Limits limits) {
        this.limits = limits;
        this.parsers = OpenSaml.parsers(limits.xmlDepth());
    }

    AuthnRequest parse(byte[] xml) {
        Element root = document(xml).getDocumentElement();
        Set<String> ids = new HashSet<>();
        for (Element element : OpenSaml.tree(root)) {
            refuseRepeatedId(element, ids);
            dropComments(element);
        }
        requireAuthnRequest(root);
        refuseRepeatedChildren(root);
        try {
            return (AuthnRequest) OpenSaml.unmarshal(root);
        } catch (UnmarshallingException | RuntimeException e) {
            // OpenSAML reports a bad number or time with an unchecked exception, whose text quotes the sender.
            throw new Refusal(
                    ErrorCode.SCHEMA_INVALID,
                    "times, indexes, a Comparison and a Signature as the schema has them",
                    "one that OpenSAML cannot read");
        }
    }

    private Document document(byte[] xml) {
        if (xml.length > limits.messageBytes()) {
            throw new Refusal(ErrorCode.MESSAGE_TOO_LARGE, "at most " + limits.messageBytes() + " bytes", xml.length);
        }
        try {
            return parsers.parse(new ByteArrayInputStream(xml));
        } catch (XMLParserException e) {
            throw explain(requireNonNullElse(e.getCause(), e));
        }
    }

    /** The parser's own words can quote the document, so only the position is passed on. */
    private Refusal explain(Throwable cause) {
        String reason = String.valueOf(cause.getMessage());
        if (reason.contains("disallow-doctype-decl")) {
            return new Refusal(ErrorCode.XML_DOCTYPE, "no DOCTYPE", "one");
        }
        if (reason.contains(DEPTH_LIMIT_ERROR)) {
            return new Refusal(ErrorCode.XML_TOO_DEEP, "at most " + limits.xmlDepth() + " levels", "more");
        }
        return new Refusal(
                ErrorCode.XML_MALFORMED,
                "well-formed XML",
                cause instanceof SAXParseException at
                        ? "an error at line " + at.getLineNumber() + ", column " + at.getColumnNumber()
                        : "bytes that are not text in the declared encoding");
    }

    private static void refuseRepeatedId(Element element, Set<String> seen) {
        for (String name : List.of("ID", "Id")) {
            if (element.hasAttribute(name) && !seen.add(element.getAttribute(name))) {
                throw new Refusal(ErrorCode.XML_DUPLICATE_ID, "each ID once", element.getAttribute(name) + " twice");
            }
        }
    }

    /** OpenSAML takes no comments, and of a value in several pieces it would read the last. */
    private static void dropComments(Element element) {
        List<Node> comments = new ArrayList<>();
        boolean text = false;
        boolean instruction = false;
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            text |= node instanceof Text piece && !piece.getData().isBlank();
            instruction |= node instanceof ProcessingInstruction;
            if (node instanceof Comment) {
                comments.add(node);
            }
        }
        if (text && (instruction || !comments.isEmpty())) {
            throw new Refusal(
                    ErrorCode.XML_VALUE_SPLIT, "plain text in " + element.getLocalName(), "a comment inside it");
        }
        comments.forEach(element::removeChild);
    }

    private static void requireAuthnRequest(Element root) {
        // OpenSAML picks the class by xsi:type before the element's name, so we check the name ourselves.
        if (!ElementSupport.isElementNamed(root, AuthnRequest.DEFAULT_ELEMENT_NAME)
                || root.hasAttributeNS(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "type")) {
            throw new Refusal(ErrorCode.MESSAGE_UNEXPECTED, "AuthnRequest", root.getLocalName());
        }
        for (String name : List.of("ID", "Version", "IssueInstant")) {
            if (root.getAttribute(name).isBlank()) {
                throw new Refusal(ErrorCode.SCHEMA_INVALID, "AuthnRequest/@" + name, null);
            }
        }
        Refusal.unlessEqual(ErrorCode.MESSAGE_UNEXPECTED, "2.0", root.getAttribute("Version"));
        int length = root.getAttribute("ID").length();
        if (length > LONGEST_ID) {
            throw new Refusal(ErrorCode.SCHEMA_INVALID, "an ID of 1 to " + LONGEST_ID + " characters", length);
        }
    }

    /** The schema allows each child once. OpenSAML would silently keep the last of several. */
    private static void refuseRepeatedChildren(Element root) {
        Set<String> seen = new HashSet<>();
        for (Element child : ElementSupport.getChildElements(root)) {
            String name = child.getLocalName();
            if (!seen.add(name)) {
                throw new Refusal(
                        name.equals("Signature") ? ErrorCode.SIGNATURE_MISPLACED : ErrorCode.SCHEMA_INVALID,
                        "one " + name,
                        "more");
            }
        }
    }
}
