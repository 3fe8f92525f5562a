package org.ciconia.saml.metadata;

/** Where a Ciconia server speaks SAML, below its public URL. Each metadata URL is also that role's entityID. */
public record Endpoints(String base) {
    public static final String IDP_METADATA = "/metadata/idp";
    public static final String SP_METADATA = "/metadata/sp";
    public static final String SSO = "/saml/sso";
    public static final String CONSUMER = "/saml/acs";

    public String idpEntityId() {
        return base + IDP_METADATA;
    }

    public String spEntityId() {
        return base + SP_METADATA;
    }

    public String sso() {
        return base + SSO;
    }

    public String consumer() {
        return base + CONSUMER;
    }
}
