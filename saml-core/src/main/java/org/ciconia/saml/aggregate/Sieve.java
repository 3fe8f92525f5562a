package org.ciconia.saml.aggregate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.Attributes;

/**
 * Keeps of a passing aggregate only the root's signature, the entities that may be meant, and the groups around them.
 * An entity counts only if nothing but groups encloses it, so none can come from inside a signature or an extension.
 */
final class Sieve implements Events {
    static final int MOST_CHARACTERS = 4 << 20;
    private static final int MOST_NODES = 100_000;
    private static final int MOST_ENTITIES = 11;

    private final Wanted wanted;
    private final Document document = newDocument();
    private final Deque<Open> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private final List<String> firstIds = new ArrayList<>();
    private int skippedDepth;
    private int characters;
    private int nodes;
    private int entities;
    private boolean signed;

    private enum Part {
        GROUP,
        SIGNATURE,
        ENTITY,
        CONTENT
    }

    /** An element that is still open. It remembers the budget before it, which is restored if the element is dropped. */
    private record Open(Element element, Part part, int characters, int nodes) {}

    Sieve(Wanted wanted) {
        this.wanted = wanted;
    }

    Xml root() {
        return new Xml(document.getDocumentElement());
    }

    /** Whether a signature of the root has passed. */
    boolean signed() {
        return signed;
    }

    /** Whether more entities fit than were kept. */
    boolean overflowed() {
        return entities > MOST_ENTITIES;
    }

    List<String> firstIds() {
        return List.copyOf(firstIds);
    }

    @Override
    public void start(Tag tag, int depth) {
        if (skippedDepth > 0) {
            return;
        }
        if (depth == 1) {
            keep(tag, tag.is(Ns.MD, "EntityDescriptor") ? Part.CONTENT : Part.GROUP);
        } else if (inContent()) {
            keep(tag, Part.CONTENT);
        } else if (tag.is(Ns.MD, "EntitiesDescriptor")) {
            keep(tag, Part.GROUP);
        } else if (depth == 2 && tag.is(Ns.DS, "Signature")) {
            keep(tag, Part.SIGNATURE);
        } else if (tag.is(Ns.MD, "EntityDescriptor") && mayBeMeant(tag)) {
            keep(tag, Part.ENTITY);
        } else {
            skippedDepth = depth;
        }
    }

    @Override
    public void end(String name, int depth) {
        if (skippedDepth > 0) {
            skippedDepth = depth == skippedDepth ? 0 : skippedDepth;
            return;
        }
        endText();
        Open ended = open.pop();
        signed |= ended.part() == Part.SIGNATURE;
        if (depth > 1 && !stays(ended)) {
            ended.element().getParentNode().removeChild(ended.element());
            characters = ended.characters();
            nodes = ended.nodes();
        }
    }

    @Override
    public void text(char[] more, int offset, int length) {
        if (inContent()) {
            spend(0, length);
            text.append(more, offset, length);
        }
    }

    @Override
    public void instruction(String target, String data, int depth) {
        if (inContent()) {
            endText();
            spend(1, data.length());
            open.element().element().appendChild(document.createProcessingInstruction(target, data));
        }
    }

    @Override
    public void comment() {
        if (inContent()) {
            spend(1, 0);
        }
    }

    private boolean inContent() {
        return !open.isEmpty() && open.element().part() != Part.GROUP;
    }

    private boolean mayBeMeant(Tag entity) {
        String id = Objects.toString(entity.attributes().getValue("", "entityID"), "")
                .strip();
        if (firstIds.size() < MOST_ENTITIES) {
            firstIds.add(Refusal.oneLine(id));
        }
        return !overflowed() && (wanted.entityId() == null || id.equals(wanted.entityId()));
    }

    private boolean stays(Open ended) {
        return switch (ended.part()) {
            case GROUP -> ended.element().hasChildNodes();
            case ENTITY ->
                (wanted.entityId() != null || wanted.hasRole(new Xml(ended.element()))) && ++entities <= MOST_ENTITIES;
            case SIGNATURE, CONTENT -> true;
        };
    }

    private void keep(Tag tag, Part part) {
        endText();
        Element element = document.createElementNS(tag.uri().isEmpty() ? null : tag.uri(), tag.name());
        Node parent = open.isEmpty() ? document : open.element().element();
        parent.appendChild(element);
        open.push(new Open(element, part, characters, nodes));
        spend(1, tag.name().length());
        tag.declared()
                .forEach((prefix, uri) -> set(
                        element,
                        XMLConstants.XMLNS_ATTRIBUTE_NS_URI,
                        prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix,
                        uri));
        Attributes attributes = tag.attributes();
        for (int i = 0; i < attributes.getLength(); i++) {
            set(element, attributes.getURI(i), attributes.getQName(i), attributes.getValue(i));
        }
    }

    private void set(Element element, String uri, String name, String value) {
        spend(1, name.length() + value.length());
        element.setAttributeNS(uri.isEmpty() ? null : uri, name, value);
    }

    private void endText() {
        if (!text.isEmpty()) {
            spend(1, 0);
            open.element().element().appendChild(document.createTextNode(text.toString()));
            text.setLength(0);
        }
    }

    private void spend(int moreNodes, int moreCharacters) {
        nodes += moreNodes;
        characters += moreCharacters;
        StreamGate.require(characters <= MOST_CHARACTERS, "4 MiB in one entity");
        StreamGate.require(nodes <= MOST_NODES, "100,000 XML nodes in one entity");
    }

    private static Document newDocument() {
        try {
            Document empty = DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .newDocument();
            // The parser has judged the names already.
            empty.setStrictErrorChecking(false);
            return empty;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
