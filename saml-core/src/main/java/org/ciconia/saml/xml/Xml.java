package org.ciconia.saml.xml;

import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;
import org.apache.xml.security.Init;
import org.apache.xml.security.utils.XMLUtils;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * One element, to read or to build. Values are found by stepping to direct children and never by searching, so
 * they can only come from inside the element whose signature was verified.
 */
public record Xml(Element dom) {
    static {
        // Santuario otherwise wraps base64 with carriage returns, which several products cannot read.
        System.setProperty("org.apache.xml.security.ignoreLineBreaks", "true");
        Init.init();
        Crypto.start();
    }

    /** Call before using Santuario on anything but an element of this class. */
    public static void start() {
        // Loading the class does the work.
    }

    public static Xml root(Ns ns, String name) {
        Document document = XmlGate.newDocument();
        Element element = document.createElementNS(ns.uri(), ns.prefix() + ":" + name);
        document.appendChild(element);
        return new Xml(element).declare(ns);
    }

    public boolean is(Ns ns, String name) {
        return name.equals(dom.getLocalName()) && ns.uri().equals(dom.getNamespaceURI());
    }

    public String name() {
        return dom.getLocalName();
    }

    public List<Xml> children() {
        List<Xml> found = new ArrayList<>();
        for (Node node = dom.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element element) {
                found.add(new Xml(element));
            }
        }
        return found;
    }

    public List<Xml> children(Ns ns, String name) {
        return children().stream().filter(child -> child.is(ns, name)).toList();
    }

    /** The child of that name, if any. Two would let two readers disagree, so they are refused. */
    public Optional<Xml> child(Ns ns, String name) {
        List<Xml> found = children(ns, name);
        if (found.size() > 1) {
            throw new Refusal(ErrorCode.SCHEMA_INVALID, "one " + name + " in " + name(), found.size());
        }
        return found.stream().findFirst();
    }

    public Xml require(Ns ns, String name) {
        return child(ns, name).orElseThrow(() -> new Refusal(ErrorCode.SCHEMA_INVALID, name + " in " + name(), null));
    }

    /** The children of that name in every child of this name. */
    public List<Xml> inside(Ns outerNs, String outer, Ns ns, String name) {
        return children(outerNs, outer).stream()
                .flatMap(child -> child.children(ns, name).stream())
                .toList();
    }

    public Optional<String> childText(Ns ns, String name) {
        return child(ns, name).map(Xml::text);
    }

    /** This element and everything in it. For refusing things, not for reading values. */
    public List<Xml> tree() {
        List<Xml> all = new ArrayList<>(List.of(this));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).children());
        }
        return all;
    }

    public String text() {
        // Only XML's own white space is trimmed, because names that differ by any other kind are different names.
        return dom.getTextContent().trim();
    }

    public Optional<String> attribute(String name) {
        return Optional.ofNullable(dom.getAttributeNodeNS(null, name))
                .map(a -> a.getValue().strip());
    }

    public String requireAttribute(String name) {
        return attribute(name).orElseThrow(() -> new Refusal(ErrorCode.SCHEMA_INVALID, name + " on " + name(), null));
    }

    public boolean flag(String name) {
        return attribute(name).filter(v -> v.equals("true") || v.equals("1")).isPresent();
    }

    /** A number that is not negative. One too large for an int is as good as the largest. */
    public Optional<Integer> count(String name) {
        return attribute(name).map(text -> {
            if (!text.matches("\\+?\\d+")) {
                throw new Refusal(ErrorCode.SCHEMA_INVALID, "a whole number in " + name, text);
            }
            String digits = text.replaceFirst("^\\+?0*(?=\\d)", "");
            return digits.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(digits);
        });
    }

    /** SAML times are UTC, so one without a zone is read as UTC. */
    public Optional<Instant> time(String name) {
        try {
            return attribute(name)
                    .map(v -> DateTimeFormatter.ISO_DATE_TIME
                            .withZone(ZoneOffset.UTC)
                            .parse(v, Instant::from));
        } catch (DateTimeParseException e) {
            throw new Refusal(ErrorCode.SCHEMA_INVALID, "a time in " + name, e.getParsedString());
        }
    }

    public Instant requireTime(String name) {
        return time(name).orElseThrow(() -> new Refusal(ErrorCode.SCHEMA_INVALID, name + " on " + name(), null));
    }

    /** Appends a child and returns it. */
    public Xml add(Ns ns, String name) {
        Element element = dom.getOwnerDocument().createElementNS(ns.uri(), ns.prefix() + ":" + name);
        dom.appendChild(element);
        return new Xml(element).declare(ns);
    }

    public Xml add(Ns ns, String name, String text) {
        Xml child = add(ns, name);
        child.dom.setTextContent(text);
        return child;
    }

    /** Moves another document's root here, as the last child. */
    public void adopt(Xml other) {
        dom.appendChild(dom.getOwnerDocument().adoptNode(other.dom));
    }

    public Xml set(String name, String value) {
        dom.setAttributeNS(null, name, value);
        return this;
    }

    public Xml set(String name, Instant time) {
        return set(name, time.truncatedTo(ChronoUnit.MILLIS).toString());
    }

    public Xml set(Ns ns, String name, String value) {
        declare(ns).dom.setAttributeNS(ns.uri(), ns.prefix() + ":" + name, value);
        return this;
    }

    /** Canonicalisation sees only declarations that are attributes, so each is written out once. */
    public Xml declare(Ns ns) {
        for (Node node = dom; node instanceof Element element; node = node.getParentNode()) {
            if (element.hasAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, ns.prefix())) {
                return this;
            }
        }
        dom.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, "xmlns:" + ns.prefix(), ns.uri());
        return this;
    }

    /** UTF-8, exactly as signed. */
    public byte[] bytes() {

        ByteArrayOutputStream out = new ByteArrayOutputStream(8192);
        XMLUtils.outputDOM(dom, out);
        return out.toByteArray();
    }

    /** The namespaces Ciconia reads and writes, with the prefix it writes. */
    public enum Ns {
        SAML("saml2", "urn:oasis:names:tc:SAML:2.0:assertion"),
        SAMLP("saml2p", "urn:oasis:names:tc:SAML:2.0:protocol"),
        MD("md", "urn:oasis:names:tc:SAML:2.0:metadata"),
        MDUI("mdui", "urn:oasis:names:tc:SAML:metadata:ui"),
        MDATTR("mdattr", "urn:oasis:names:tc:SAML:metadata:attribute"),
        ALG("alg", "urn:oasis:names:tc:SAML:metadata:algsupport"),
        XSI("xsi", "http://www.w3.org/2001/XMLSchema-instance"),
        XENC11("xenc11", "http://www.w3.org/2009/xmlenc11#"),
        EIDAS("eidas", "http://eidas.europa.eu/saml-extensions"),
        NATURAL("eidas-natural", "http://eidas.europa.eu/attributes/naturalperson"),
        LEGAL("eidas-legal", "http://eidas.europa.eu/attributes/legalperson"),
        NATURAL_REPRESENTATIVE("eidas-natural-rep", "http://eidas.europa.eu/attributes/naturalperson/representative"),
        LEGAL_REPRESENTATIVE("eidas-legal-rep", "http://eidas.europa.eu/attributes/legalperson/representative"),
        SERVICE_LIST("ser", "http://eidas.europa.eu/metadata/servicelist"),
        DS("ds", "http://www.w3.org/2000/09/xmldsig#"),
        XENC("xenc", "http://www.w3.org/2001/04/xmlenc#"),
        STORK("stork", "urn:eu:stork:names:tc:STORK:1.0:assertion"),
        STORKP("storkp", "urn:eu:stork:names:tc:STORK:1.0:protocol");

        private final String prefix;
        private final String uri;

        Ns(String prefix, String uri) {
            this.prefix = prefix;
            this.uri = uri;
        }

        public String prefix() {
            return prefix;
        }

        public String uri() {
            return uri;
        }
    }
}
