package org.ciconia.saml.profile;

import java.util.Map;
import java.util.TreeMap;
import javax.xml.XMLConstants;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** The chosen service's name in several languages. ProviderName holds only one, so they travel as a UIInfo in the request's Extensions. */
public final class ServiceNames {

    private static final int MOST = 32;

    private ServiceNames() {}

    static void write(Xml extensions, Map<String, String> names) {
        if (!names.isEmpty()) {
            Xml info = extensions.add(Ns.MDUI, "UIInfo").declare(Ns.MDUI);
            new TreeMap<>(names)
                    .forEach((language, name) -> info.add(Ns.MDUI, "DisplayName", AuthnRequest.shortened(name))
                            .dom()
                            .setAttributeNS(XMLConstants.XML_NS_URI, "xml:lang", language));
        }
    }

    public static Map<String, String> in(Xml authnRequest) {
        Map<String, String> names = new TreeMap<>();
        authnRequest.inside(Ns.SAMLP, "Extensions", Ns.MDUI, "UIInfo").stream()
                .flatMap(info -> info.children(Ns.MDUI, "DisplayName").stream())
                .limit(MOST)
                .forEach(name -> {
                    String language = name.dom().getAttributeNS(XMLConstants.XML_NS_URI, "lang");
                    if (language.matches("[a-z]{2,3}(-\\w{2,8})?")
                            && !name.text().isBlank()) {
                        names.putIfAbsent(language, AuthnRequest.shortened(DisplayNames.plain(name.text())));
                    }
                });
        return names;
    }
}
