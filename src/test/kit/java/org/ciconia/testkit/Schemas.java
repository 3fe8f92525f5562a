package org.ciconia.testkit;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;

/** The published schemas among the samples. Every import resolves to the file of that name beside them. */
public final class Schemas {
    private static final List<String> FILES = List.of(
            "xml.xsd",
            "xmldsig-core-schema.xsd",
            "xenc-schema.xsd",
            "xenc-schema-11.xsd",
            "saml-schema-assertion-2.0.xsd",
            "saml-schema-protocol-2.0.xsd",
            "saml-schema-metadata-2.0.xsd",
            "sstc-metadata-attr.xsd",
            "stork-schema-assertion-1.0.xsd",
            "stork-schema-protocol-1.0.xsd",
            "sstc-saml-metadata-algsupport-v1.0.xsd",
            "eidas-schema-saml-extensions.xsd",
            "saml_eidas_natural_person.xsd",
            "saml_eidas_legal_person.xsd",
            "saml_eidas_representative_natural_person.xsd");

    private Schemas() {}

    public static void validate(byte[] xml) throws Exception {
        Path folder = Prerequisites.samples("schemas");
        var inputs = (org.w3c.dom.ls.DOMImplementationLS)
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().getDOMImplementation();
        SchemaFactory factory = SchemaFactory.newDefaultInstance();
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "file");
        factory.setResourceResolver((type, namespace, publicId, location, base) -> {
            var input = inputs.createLSInput();
            if (location == null || location.endsWith(".dtd")) {
                input.setStringData(" ");
            } else {
                input.setSystemId(
                        folder.resolve(location.replaceAll(".*/", "")).toUri().toString());
            }
            return input;
        });
        Source[] sources = FILES.stream()
                .map(file -> new StreamSource(folder.resolve(file).toFile()))
                .toArray(Source[]::new);
        factory.newSchema(sources).newValidator().validate(new StreamSource(new ByteArrayInputStream(xml)));
    }
}
