package org.ciconia.saml.aggregate;

import java.util.Map;
import org.ciconia.saml.xml.Xml.Ns;
import org.xml.sax.Attributes;

/** A document as it passes. The root is at depth 1. */
interface Events {
    /** @param declared the namespaces that this tag declares, by prefix */
    record Tag(String uri, String localName, String name, Map<String, String> declared, Attributes attributes) {
        boolean is(Ns ns, String wanted) {
            return localName.equals(wanted) && uri.equals(ns.uri());
        }
    }

    void start(Tag tag, int depth);

    void end(String name, int depth);

    void text(char[] text, int offset, int length);

    /** @param depth that of the element around it, or 0 */
    void instruction(String target, String data, int depth);

    void comment();
}
