package org.ciconia.saml.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.ciconia.fetch.ByteSource;
import org.ciconia.saml.xml.Xml.Ns;
import org.xml.sax.Attributes;

/**
 * Digests a passing document as Exclusive XML Canonicalization 1.0 writes it, without comments and without the root's
 * signature. Only the whole root is ever signed, so inclusive canonicalisation is the case where every prefix is listed.
 */
final class Canonicaliser implements Events {
    private static final int BUFFERED = 16 << 10;

    /** A declaration is repeated on each element that uses it, which could make a document many times longer. */
    private static final long MOST_CHARACTERS = 4L * ByteSource.MOST_BYTES;

    private final MessageDigest digest;
    private final Predicate<String> inclusive;
    private final boolean wholeDocument;
    private final StringBuilder out = new StringBuilder();
    private final Deque<Map<String, String>> rendered = new ArrayDeque<>();
    private long characters;
    private boolean inSignature;
    private boolean afterRoot;

    /**
     * @param inclusive the prefixes that are written where they are declared, used or not
     * @param wholeDocument whether instructions beside the root are signed too
     */
    Canonicaliser(MessageDigest digest, Predicate<String> inclusive, boolean wholeDocument) {
        this.digest = digest;
        this.inclusive = inclusive;
        this.wholeDocument = wholeDocument;
        rendered.push(Map.of());
    }

    byte[] digest() {
        return digest.digest(out.toString().getBytes(UTF_8));
    }

    @Override
    public void start(Tag tag, int depth) {
        inSignature |= depth == 2 && tag.is(Ns.DS, "Signature");
        if (inSignature) {
            return;
        }
        out.append('<').append(tag.name());
        writeNamespaces(tag);
        Attributes attributes = tag.attributes();
        Integer[] order = new Integer[attributes.getLength()];
        Arrays.setAll(order, i -> i);
        Arrays.sort(order, Comparator.comparing(attributes::getURI).thenComparing(attributes::getLocalName));
        for (int i : order) {
            writeAttribute(attributes.getQName(i), attributes.getValue(i));
        }
        out.append('>');
        drain();
    }

    @Override
    public void end(String name, int depth) {
        if (inSignature) {
            inSignature = depth > 2;
            return;
        }
        out.append("</").append(name).append('>');
        rendered.pop();
        afterRoot = depth == 1;
        drain();
    }

    @Override
    public void text(char[] text, int offset, int length) {
        if (inSignature) {
            return;
        }
        int plain = offset;
        for (int i = offset; i < offset + length; i++) {
            String escaped = switch (text[i]) {
                case '&' -> "&amp;";
                case '<' -> "&lt;";
                case '>' -> "&gt;";
                case '\r' -> "&#xD;";
                default -> null;
            };
            if (escaped != null) {
                out.append(text, plain, i - plain).append(escaped);
                plain = i + 1;
            }
        }
        out.append(text, plain, offset + length - plain);
        drain();
    }

    @Override
    public void instruction(String target, String data, int depth) {
        if (inSignature || (depth == 0 && !wholeDocument)) {
            return;
        }
        out.append(afterRoot ? "\n<?" : "<?").append(target);
        out.append(data.isEmpty() ? "" : " ").append(data);
        out.append(depth == 0 && !afterRoot ? "?>\n" : "?>");
        drain();
    }

    @Override
    public void comment() {
        // A reference within the same document never covers comments.
    }

    private void writeNamespaces(Tag tag) {
        Map<String, String> needed = new TreeMap<>(tag.declared());
        needed.keySet().removeIf(inclusive.negate());
        needed.put(prefixOf(tag.name()), tag.uri());
        for (int i = 0; i < tag.attributes().getLength(); i++) {
            if (!tag.attributes().getURI(i).isEmpty()) {
                needed.put(
                        prefixOf(tag.attributes().getQName(i)), tag.attributes().getURI(i));
            }
        }
        needed.remove("xml");
        Map<String, String> above = rendered.element();
        needed.entrySet().removeIf(one -> one.getValue().equals(above.getOrDefault(one.getKey(), "")));
        needed.forEach((prefix, uri) -> writeAttribute(prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix, uri));
        if (needed.isEmpty()) {
            rendered.push(above);
        } else {
            Map<String, String> here = new HashMap<>(above);
            here.putAll(needed);
            rendered.push(here);
        }
    }

    private void writeAttribute(String name, String value) {
        out.append(' ').append(name).append("=\"");
        out.append(value.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("\"", "&quot;")
                .replace("\t", "&#x9;")
                .replace("\n", "&#xA;")
                .replace("\r", "&#xD;"));
        out.append('"');
    }

    private static String prefixOf(String name) {
        return name.substring(0, Math.max(0, name.indexOf(':')));
    }

    /** Never between the halves of a surrogate pair, which cannot be encoded apart. */
    private void drain() {
        if (out.length() >= BUFFERED && !Character.isHighSurrogate(out.charAt(out.length() - 1))) {
            characters += out.length();
            StreamGate.require(characters <= MOST_CHARACTERS, "1 GiB in canonical form");
            digest.update(out.toString().getBytes(UTF_8));
            out.setLength(0);
        }
    }
}
