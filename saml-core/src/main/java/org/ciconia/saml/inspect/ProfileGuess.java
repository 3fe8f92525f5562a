package org.ciconia.saml.inspect;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.saml.xml.Xml;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Tells a message's profile by the namespaces that it uses, or else declares. Attribute names do not count: a plain message may borrow eIDAS's. */
final class ProfileGuess {
    private ProfileGuess() {}

    static String of(List<Xml> documents) {
        List<Element> elements = documents.stream()
                .flatMap(document -> document.tree().stream())
                .map(Xml::dom)
                .toList();
        Stream<String> used = elements.stream().map(element -> requireNonNullElse(element.getNamespaceURI(), ""));
        Stream<String> declared = elements.stream()
                .map(Element::getAttributes)
                .flatMap(
                        attributes -> IntStream.range(0, attributes.getLength()).mapToObj(attributes::item))
                .filter(attribute -> attribute.getNodeName().startsWith("xmlns"))
                .map(Node::getNodeValue)
                .sorted();
        return Stream.concat(used, declared)
                .flatMap(uri -> uri.startsWith("http://eidas.europa.eu/")
                        ? Stream.of("eidas")
                        : uri.startsWith("urn:eu:stork:") ? Stream.of("stork") : Stream.empty())
                .findFirst()
                .orElse("saml");
    }
}
