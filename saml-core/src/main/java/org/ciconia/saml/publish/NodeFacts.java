package org.ciconia.saml.publish;

import java.util.List;
import javax.xml.XMLConstants;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/**
 * What a node's metadata tells eIDAS peers beyond keys and endpoints.
 *
 * @param levels the URIs of those that its citizens can reach
 * @param operator absent if the settings name none
 */
public record NodeFacts(
        Country country, List<String> levels, @Nullable Operator operator, Vocabulary vocabulary) {
    public NodeFacts(Country country, List<String> levels, @Nullable Operator operator) {
        this(country, levels, operator, Vocabulary.STANDARD);
    }

    /** The organisation that runs the node, and two e-mail addresses. */
    public record Operator(String name, String url, String support, String technical) {}

    void addEntityExtensions(Xml entity, boolean idp) {
        Xml extensions = entity.add(Ns.MD, "Extensions").declare(Ns.ALG);
        Xml attributes = extensions.add(Ns.MDATTR, "EntityAttributes").declare(Ns.SAML);
        MetadataWriter.addAttribute(attributes, Entity.VERSIONS, EidasProfile.VERSIONS);
        MetadataWriter.addAttribute(attributes, Entity.APPLICATION, List.of(Entity.Capabilities.ofOurs("peps-proxy")));
        if (idp) {
            MetadataWriter.addAttribute(attributes, Entity.LEVELS, levels);
            MetadataWriter.addAttribute(attributes, Entity.CATEGORY, List.of(Entity.WANTS_REQUESTER_ID));
        }
        CipherSuite.DIGESTS.forEach(
                uri -> extensions.add(Ns.ALG, "DigestMethod").set("Algorithm", uri));
        // These are the algorithms that every party may use. One that signs with another is judged by its own policy.
        MetadataWriter.addSigningMethods(extensions, CipherSuite.EIDAS.signatures());
    }

    void addRoleExtensions(Xml role) {
        role.add(Ns.MD, "Extensions").add(Ns.EIDAS, "NodeCountry", country.code());
    }

    void addOperator(Xml entity) {
        if (operator == null) {
            return;
        }
        Xml organisation = entity.add(Ns.MD, "Organization");
        for (Xml part : List.of(
                organisation.add(Ns.MD, "OrganizationName", operator.name()),
                organisation.add(Ns.MD, "OrganizationDisplayName", operator.name()),
                organisation.add(Ns.MD, "OrganizationURL", operator.url()))) {
            part.dom().setAttributeNS(XMLConstants.XML_NS_URI, "xml:lang", "en");
        }
        entity.add(Ns.MD, "ContactPerson")
                .set("contactType", "support")
                .add(Ns.MD, "EmailAddress", "mailto:" + operator.support());
        entity.add(Ns.MD, "ContactPerson")
                .set("contactType", "technical")
                .add(Ns.MD, "EmailAddress", "mailto:" + operator.technical());
    }
}
