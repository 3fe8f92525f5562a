package org.ciconia.system.support;

import java.time.Instant;
import java.util.UUID;
import org.ciconia.identity.crypto.Credential;

/** A national IdP made of text templates. It publishes two signing keys. */
public record HandmadeIdp(String name, Credential first, Credential second) {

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

    /** Unsigned and in clear, at level substantial, for the invented citizen Ana Peña. */
    public Message answer(Message request) {
        return Message.parse("""
                <p:Response xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" xmlns:s="urn:oasis:names:tc:SAML:2.0:assertion"
                  ID="_r%1$s" Version="2.0" IssueInstant="%2$s" Destination="%4$s" InResponseTo="%5$s"><s:Issuer>%6$s</s:Issuer>
                <p:Status><p:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:Success"/></p:Status>
                <s:Assertion ID="_a%1$s" Version="2.0" IssueInstant="%2$s"><s:Issuer>%6$s</s:Issuer>
                <s:Subject><s:NameID>ana</s:NameID><s:SubjectConfirmation Method="urn:oasis:names:tc:SAML:2.0:cm:bearer">
                <s:SubjectConfirmationData InResponseTo="%5$s" Recipient="%4$s" NotOnOrAfter="%3$s"/></s:SubjectConfirmation></s:Subject>
                <s:Conditions NotBefore="%2$s" NotOnOrAfter="%3$s"><s:AudienceRestriction><s:Audience>%7$s</s:Audience></s:AudienceRestriction></s:Conditions>
                <s:AuthnStatement AuthnInstant="%2$s"><s:AuthnContext>
                <s:AuthnContextClassRef>http://eidas.europa.eu/LoA/substantial</s:AuthnContextClassRef></s:AuthnContext></s:AuthnStatement>
                <s:AttributeStatement><s:Attribute Name="%8$sCurrentFamilyName"><s:AttributeValue>Peña</s:AttributeValue></s:Attribute>
                </s:AttributeStatement></s:Assertion></p:Response>""".formatted(
                        UUID.randomUUID(),
                        Instant.now(),
                        Instant.now().plusSeconds(900),
                        request.root().getAttribute("AssertionConsumerServiceURL"),
                        request.root().getAttribute("ID"),
                        entityId(),
                        request.find("Issuer").getTextContent(),
                        HandmadeSp.NATURAL));
    }
}
