package org.ciconia.testkit;

import org.ciconia.identity.crypto.Credential;

/** A national IdP made of text templates. It publishes two signing keys. */
public record HandmadeIdp(String name, Credential first, Credential second) {

    public HandmadeIdp(String name) {
        this(name, TestKeys.rsa("partner"), TestKeys.rsa("second"));
    }

    public String entityId() {
        return "urn:test:idp:" + name;
    }

    /** Nothing listens there: a test takes the request from the browser. */
    public String sso() {
        return "http://127.0.0.1:9/" + name + "/sso";
    }

    public String metadata() {
        return """
                <EntityDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" entityID="%s">
                <RoleDescriptor xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:fed="http://docs.oasis-open.org/wsfed/federation/200706"
                  xsi:type="fed:SecurityTokenServiceType" protocolSupportEnumeration="http://docs.oasis-open.org/wsfed/federation/200706"/>
                <IDPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">%s%s
                <SingleSignOnService Binding="urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Redirect" Location="%s"/>
                </IDPSSODescriptor></EntityDescriptor>""".formatted(entityId(), HandmadeSp.keyDescriptor(first), HandmadeSp.keyDescriptor(second), sso());
    }

    /** An unsigned answer in clear, at level substantial, for the invented citizen Ana Peña. */
    public Message answer(Message request) {
        return new ResponseTemplate(entityId(), "ana", ResponseTemplate.SUBSTANTIAL)
                .answer(
                        request,
                        HandmadeSp.NATURAL,
                        "CurrentFamilyName=Peña",
                        "CurrentGivenName=Ana",
                        "DateOfBirth=1980-01-31",
                        "Gender=Female",
                        "EmailAddress=ana@example.org");
    }
}
