package org.ciconia.saml.inspect;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.saml.binding.Freshness.Times;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** What every part of one inspection shares. */
record Context(Findings findings, Signatures signatures, Times times) {
    /** An element that cannot be read, because it is there twice for instance, is a finding and no value. */
    <T> @Nullable T read(Supplier<Optional<T>> reading) {
        return findings.attempt(reading).flatMap(value -> value).orElse(null);
    }

    /** The name of a level that has one, and otherwise its URI. */
    static String levelNamed(String uri) {
        return Level.ofUri(uri).map(Level::key).orElse(uri);
    }

    static Report.Value valueOf(SpRole.Requested requested) {
        return new Report.Value(requested.name(), requested.required(), null, requested.values(), List.of());
    }

    /** By the namespaces that it uses, or failing that declares. A plain message may borrow eIDAS's names. */
    static String profileOf(List<Xml> documents) {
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
