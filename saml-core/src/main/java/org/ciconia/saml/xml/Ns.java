package org.ciconia.saml.xml;

/** The namespaces Ciconia reads and writes, with the prefix it writes. */
public enum Ns {
    SAML("saml2", "urn:oasis:names:tc:SAML:2.0:assertion"),
    SAMLP("saml2p", "urn:oasis:names:tc:SAML:2.0:protocol"),
    MD("md", "urn:oasis:names:tc:SAML:2.0:metadata"),
    MDATTR("mdattr", "urn:oasis:names:tc:SAML:metadata:attribute"),
    ALG("alg", "urn:oasis:names:tc:SAML:metadata:algsupport"),
    XSI("xsi", "http://www.w3.org/2001/XMLSchema-instance"),
    XENC11("xenc11", "http://www.w3.org/2009/xmlenc11#"),
    EIDAS("eidas", "http://eidas.europa.eu/saml-extensions"),
    NATURAL("eidas-natural", "http://eidas.europa.eu/attributes/naturalperson"),
    LEGAL("eidas-legal", "http://eidas.europa.eu/attributes/legalperson"),
    NATURAL_REPRESENTATIVE("eidas-natural-rep", "http://eidas.europa.eu/attributes/naturalperson/representative"),
    LEGAL_REPRESENTATIVE("eidas-legal-rep", "http://eidas.europa.eu/attributes/legalperson/representative"),
    SERVICE_LIST("ser", "http://eidas.europa.eu/metadata/servicelist"),
    DS("ds", "http://www.w3.org/2000/09/xmldsig#"),
    XENC("xenc", "http://www.w3.org/2001/04/xmlenc#"),
    STORK("stork", "urn:eu:stork:names:tc:STORK:1.0:assertion"),
    STORKP("storkp", "urn:eu:stork:names:tc:STORK:1.0:protocol");

    private final String prefix;
    private final String uri;

    Ns(String prefix, String uri) {
        this.prefix = prefix;
        this.uri = uri;
    }

    public String prefix() {
        return prefix;
    }

    public String uri() {
        return uri;
    }
}
