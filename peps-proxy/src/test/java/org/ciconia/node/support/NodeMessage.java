package org.ciconia.node.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.saml.crypto.AssertionDecrypter;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A message that the node hands to the browser, with any assertion decrypted. An error page becomes a StatusMessage with its reference. */
public record NodeMessage(String to, Xml root) {
    static NodeMessage from(Document page) {
        Element problem = page.selectFirst("[data-problem]");
        if (problem != null) {
            return new NodeMessage(
                    "",
                    Partners.parse(("<StatusMessage>(reference " + problem.attr("data-reference") + ")</StatusMessage>")
                            .getBytes(UTF_8)));
        }
        Xml root = Partners.parse(
                Base64.getDecoder().decode(page.expectFirst("[name^=SAMLRe]").val()));
        root.child(Ns.SAML, "EncryptedAssertion")
                .map(encrypted -> new AssertionDecrypter(List.of(TestNode.PARTNER.key()), new XmlGate(1 << 20, 64))
                        .decrypt(encrypted, CipherSuite.EIDAS, true))
                .ifPresent(root::adopt);
        return new NodeMessage(page.expectFirst("form").attr("action"), root);
    }

    public List<Xml> all(String name) {
        return root.tree().stream()
                .filter(element -> element.name().equals(name))
                .toList();
    }

    public Xml find(String name) {
        assertThat(all(name)).as("%s in %s", name, this).isNotEmpty();
        return all(name).get(0);
    }

    public String text(String name) {
        return find(name).text();
    }

    /** Requires a success, and returns each attribute's values under its name without the eIDAS namespace. */
    public Map<String, String> attributes() {
        assertThat(status()).as(this::logged).containsExactly("Success");
        return all("Attribute").stream()
                .collect(Collectors.toMap(
                        attribute -> attribute
                                .requireAttribute("Name")
                                .replace(Partners.NATURAL, "")
                                .replace(Partners.LEGAL, ""),
                        attribute ->
                                attribute.children().stream().map(Xml::text).collect(Collectors.joining("|"))));
    }

    public List<String> status() {
        return all("StatusCode").stream()
                .map(code -> code.requireAttribute("Value").replaceAll(".*:", ""))
                .toList();
    }

    /** What the operator finds under the reference of a failure. */
    public String logged() {
        assertThat(status()).doesNotContain("Success");
        return TestNode.logged(reference());
    }

    public String reference() {
        return text("StatusMessage").replaceFirst(".*reference (.*)\\)", "$1");
    }

    @Override
    public String toString() {
        return new String(root.bytes(), UTF_8);
    }
}
