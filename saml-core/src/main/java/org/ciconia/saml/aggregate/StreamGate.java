package org.ciconia.saml.aggregate;

import java.io.CharConversionException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/**
 * What {@code XmlGate} is for a document in memory. The parser holds a whole tag or comment, remembers every name, and
 * keeps a buffer for each attribute's position, so each of these has a limit.
 */
final class StreamGate extends DefaultHandler2 {
    private static final int DEEPEST = Limits.DEFAULT.xmlDepth();
    private static final int MOST_BYTES_AT_ONCE = 4 << 20;
    private static final int MOST_ATTRIBUTES = 128;
    private static final int MOST_CHARACTERS_IN_TAG = 64 << 10;
    private static final int MOST_NAMESPACES = 256;
    private static final int MOST_CHARACTERS_IN_NAMES = 256 << 10;

    private final List<Events> listeners;
    private final BooleanSupplier enough;
    private final Set<String> names = new HashSet<>();
    private final Map<String, String> declared = new HashMap<>();
    private int charactersInNames;
    private int namespaces;
    private int depth;
    private long bytes;
    private long bytesAtLastEvent;

    private static final class Enough extends SAXException {
        private static final long serialVersionUID = 1L;
    }

    private StreamGate(List<Events> listeners, BooleanSupplier enough) {
        this.listeners = listeners;
        this.enough = enough;
    }

    /** @param enough says when the rest need not be read */
    static void read(ByteSource source, List<Events> listeners, BooleanSupplier enough) throws IOException {
        StreamGate gate = new StreamGate(listeners, enough);
        try (InputStream in = gate.metered(source.open())) {
            gate.parser().parse(in, gate);
        } catch (Enough e) {
            // The caller has what it came for.
        } catch (SAXException | CharConversionException | UnsupportedEncodingException e) {
            throw explain(e);
        }
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) {
        require(++namespaces <= MOST_NAMESPACES, MOST_NAMESPACES + " namespace declarations in force at once");
        remember(prefix);
        remember(uri);
        declared.put(prefix, uri);
    }

    @Override
    public void endPrefixMapping(String prefix) {
        namespaces--;
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
        if (++depth > DEEPEST) {
            throw new Refusal(ErrorCode.XML_TOO_DEEP, "at most " + DEEPEST + " levels", "more");
        }
        remember(name);
        int characters = 0;
        for (int i = 0; i < attributes.getLength(); i++) {
            remember(attributes.getQName(i));
            characters += attributes.getValue(i).length();
        }
        require(attributes.getLength() + declared.size() <= MOST_ATTRIBUTES, MOST_ATTRIBUTES + " attributes in a tag");
        require(characters <= MOST_CHARACTERS_IN_TAG, "64 KiB of attributes in a tag");
        Events.Tag tag = new Events.Tag(uri, localName, name, Map.copyOf(declared), attributes);
        declared.clear();
        deliver(listener -> listener.start(tag, depth));
    }

    @Override
    public void endElement(String uri, String localName, String name) throws SAXException {
        deliver(listener -> listener.end(name, depth));
        depth--;
    }

    @Override
    public void characters(char[] text, int offset, int length) throws SAXException {
        deliver(listener -> listener.text(text, offset, length));
    }

    @Override
    public void processingInstruction(String target, String data) throws SAXException {
        remember(target);
        deliver(listener -> listener.instruction(target, data, depth));
    }

    @Override
    public void comment(char[] text, int offset, int length) throws SAXException {
        deliver(Events::comment);
    }

    private void deliver(Consumer<Events> delivery) throws SAXException {
        bytesAtLastEvent = bytes;
        listeners.forEach(delivery);
        if (enough.getAsBoolean()) {
            throw new Enough();
        }
    }

    private void remember(String name) {
        if (names.add(name)) {
            charactersInNames += name.length();
            require(charactersInNames <= MOST_CHARACTERS_IN_NAMES, "256 KiB of different XML names");
        }
    }

    static void require(boolean within, String limit) {
        if (!within) {
            throw new Refusal(ErrorCode.MESSAGE_TOO_LARGE, "at most " + limit, "more");
        }
    }

    private InputStream metered(InputStream in) {
        return new FilterInputStream(in) {
            @Override
            public int read() throws IOException {
                count(1);
                return super.read();
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int read = super.read(into, offset, length);
                count(Math.max(read, 0));
                return read;
            }
        };
    }

    private void count(int read) {
        bytes += read;
        require(bytes <= ByteSource.MOST_BYTES, "256 MiB of metadata");
        require(bytes - bytesAtLastEvent <= MOST_BYTES_AT_ONCE, "4 MiB in one tag, comment or instruction");
    }

    private SAXParser parser() {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            SAXParser parser = factory.newSAXParser();
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", this);
            parser.setProperty("jdk.xml.cdataChunkSize", "8192");
            // With no DOCTYPE nothing can expand, and these would only count each &amp; of a large document.
            parser.setProperty("jdk.xml.totalEntitySizeLimit", "0");
            parser.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
            return parser;
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The parser's own words can quote the document, so only the position is passed on. */
    private static Refusal explain(Exception e) {
        if (String.valueOf(e.getMessage()).contains("disallow-doctype-decl")) {
            return new Refusal(ErrorCode.XML_DOCTYPE, "no DOCTYPE", "one");
        }
        return new Refusal(
                ErrorCode.XML_MALFORMED,
                "well-formed XML",
                e instanceof SAXParseException at
                        ? "an error at line " + at.getLineNumber() + ", column " + at.getColumnNumber()
                        : "bytes that are not text in the declared encoding");
    }
}
