package org.ciconia.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A SAML message to read or alter. It shares no code with the product: everything here is the JDK's. */
public record Message(Element root) {
    public static Message parse(byte[] xml) {
        try {
            return new Message(DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(xml))
                    .getDocumentElement());
        } catch (Exception e) {
            throw new AssertionError("Not XML: " + new String(xml, UTF_8), e);
        }
    }

    public static Message parse(String xml) {
        return parse(xml.getBytes(UTF_8));
    }

    public static Message in(BrowserRequest request) {
        return parse(bytesIn(request));
    }

    /** The XML exactly as it travels, by either binding. */
    public static byte[] bytesIn(BrowserRequest request) {
        if (request.form() != null) {
            return Base64.getDecoder()
                    .decode(request.field("SAMLRequest")
                            .or(() -> request.field("SAMLResponse"))
                            .orElseThrow());
        }
        String value = request.url().getRawQuery().replaceFirst(".*SAMLRe(?:quest|sponse)=([^&]*).*", "$1");
        var deflated = new ByteArrayInputStream(Base64.getDecoder().decode(URLDecoder.decode(value, UTF_8)));
        try (InputStream in = new InflaterInputStream(deflated, new Inflater(true))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<Element> all(String name) {
        NodeList found = root.getElementsByTagNameNS("*", name);
        return IntStream.range(0, found.getLength())
                .mapToObj(i -> (Element) found.item(i))
                .toList();
    }

    /** The first element of that local name; the root counts too. */
    public Element find(String name) {
        return root.getLocalName().equals(name) ? root : all(name).get(0);
    }

    public Message part(String name) {
        return new Message(find(name));
    }

    /** The Attribute or RequestedAttribute whose name ends in this way. */
    public Message attribute(String ending) {
        return new Message(Stream.concat(all("Attribute").stream(), all("RequestedAttribute").stream())
                .filter(attribute -> attribute.getAttribute("Name").endsWith("/" + ending))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No attribute " + ending)));
    }

    /** The values of the attribute whose name ends in this way. */
    public List<String> values(String ending) {
        return attribute(ending).all("AttributeValue").stream()
                .map(Element::getTextContent)
                .toList();
    }

    public List<String> attributeNames() {
        return all("Attribute").stream()
                .map(attribute -> attribute.getAttribute("Name").replaceAll(".*/", ""))
                .toList();
    }

    public List<String> statusCodes() {
        return all("StatusCode").stream()
                .map(code -> code.getAttribute("Value").replaceAll(".*[:/]", ""))
                .toList();
    }

    public Message set(String element, String attribute, Object value) {
        find(element).setAttributeNS(null, attribute, value.toString());
        return this;
    }

    public Message text(String element, String text) {
        find(element).setTextContent(text);
        return this;
    }

    public Message remove(String element) {
        part(element).remove();
        return this;
    }

    public void remove() {
        root.getParentNode().removeChild(root);
    }

    /** An element of this message's document, to be placed by the caller. */
    public Element create(String xml) {
        return (Element) root.getOwnerDocument().importNode(parse(xml).root(), true);
    }

    public Message copy() {
        return parse(xml());
    }

    public String xml() {
        try {
            Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
            writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            StringWriter text = new StringWriter();
            writer.transform(new DOMSource(root), new StreamResult(text));
            return text.toString();
        } catch (TransformerException e) {
            throw new AssertionError(e);
        }
    }
}
