package org.ciconia.saml.metadata;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** What an entity says about its own behaviour. No login depends on it, but it lets a check warn of trouble. */
public record Hints(List<String> signingMethods, List<String> nameIdFormats, boolean signsRequests) {

    static Hints of(Xml entity) {
        return new Hints(
                Stream.concat(Stream.of(entity), entity.children().stream())
                        .flatMap(element -> element.inside(Ns.MD, "Extensions", Ns.ALG, "SigningMethod").stream())
                        .flatMap(method -> method.attribute("Algorithm").stream())
                        .toList(),
                entity.inside(Ns.MD, "IDPSSODescriptor", Ns.MD, "NameIDFormat").stream()
                        .map(Xml::text)
                        .distinct()
                        .toList(),
                entity.children(Ns.MD, "SPSSODescriptor").stream().anyMatch(role -> role.flag("AuthnRequestsSigned")));
    }
}
