package org.ciconia.saml.metadata;

/** Where a Ciconia server speaks SAML, below its public URL. Each metadata URL is also that role's entityID. */
public record Endpoints(String base) {
    public static final String IDP_METADATA = "/metadata/idp";
    public static final String SP_METADATA = "/metadata/sp";
    public static final String SSO = "/saml/sso";
    public static final String CONSUMER = "/saml/acs";

    /** The same entities with their logout services, which eIDAS leaves out of the documents that peers read. */
    public static final String PLAIN_IDP_METADATA = "/metadata/plain/idp";

    public static final String PLAIN_SP_METADATA = "/metadata/plain/sp";

    /** Where services send logout messages. */
    public static final String IDP_LOGOUT = "/saml/slo";

    /** Where national IdPs send them. */
    public static final String SP_LOGOUT = "/saml/sp-slo";

    public String idpEntityId() {
        return base + IDP_METADATA;
    }

    public String spEntityId() {
        return base + SP_METADATA;
    }

    public String sso() {
        return base + SSO;
    }

    public String idpLogout() {
        return base + IDP_LOGOUT;
    }

    public String spLogout() {
        return base + SP_LOGOUT;
    }

    public String consumer() {
        return base + CONSUMER;
    }
}
