package org.ciconia.testkit;

import java.time.Instant;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes an unsigned response with an assertion in clear.
 *
 * @param context the content of the AuthnContext
 */
public record ResponseTemplate(String issuer, String nameId, String context) {
    public static final String SUBSTANTIAL =
            "<s:AuthnContextClassRef>http://eidas.europa.eu/LoA/substantial</s:AuthnContextClassRef>";

    /** @param attributes each as {@code NAME=VALUE}, where the name follows the prefix */
    public Message answer(Message request, String prefix, String... attributes) {
        String statement = Stream.of(attributes)
                .map(attribute -> attribute.split("="))
                .map(parts -> "<s:Attribute Name='%s%s'><s:AttributeValue>%s</s:AttributeValue></s:Attribute>"
                        .formatted(prefix, parts[0], parts[1]))
                .collect(Collectors.joining());
        return Message.parse("""
                <p:Response xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" xmlns:s="urn:oasis:names:tc:SAML:2.0:assertion"
                 ID="_r%1$s" Version="2.0" IssueInstant="%2$s" Destination="%4$s" InResponseTo="%5$s"><s:Issuer>%6$s</s:Issuer>
                <p:Status><p:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:Success"/></p:Status>
                <s:Assertion ID="_a%1$s" Version="2.0" IssueInstant="%2$s"><s:Issuer>%6$s</s:Issuer>
                <s:Subject><s:NameID>%8$s</s:NameID><s:SubjectConfirmation Method="urn:oasis:names:tc:SAML:2.0:cm:bearer">
                <s:SubjectConfirmationData InResponseTo="%5$s" Recipient="%4$s" NotOnOrAfter="%3$s"/></s:SubjectConfirmation></s:Subject>
                <s:Conditions NotBefore="%2$s" NotOnOrAfter="%3$s"><s:AudienceRestriction><s:Audience>%7$s</s:Audience></s:AudienceRestriction></s:Conditions>
                <s:AuthnStatement AuthnInstant="%2$s"><s:AuthnContext>%9$s</s:AuthnContext></s:AuthnStatement>
                <s:AttributeStatement>%10$s</s:AttributeStatement></s:Assertion></p:Response>""".formatted(
                        UUID.randomUUID(),
                        Instant.now(),
                        Instant.now().plusSeconds(900),
                        request.root().getAttribute("AssertionConsumerServiceURL"),
                        request.root().getAttribute("ID"),
                        issuer,
                        request.find("Issuer").getTextContent(),
                        nameId,
                        context,
                        statement));
    }

    /** Turns a success into a failure with this second-level status and this message. */
    public static Message failed(Message response, String subCode, String statusMessage) {
        response.remove("Assertion")
                .root()
                .replaceChild(
                        response.create("""
                <Status xmlns="urn:oasis:names:tc:SAML:2.0:protocol"><StatusCode Value="%1$sResponder"><StatusCode Value="%1$s%2$s"/></StatusCode>
                <StatusMessage>%3$s</StatusMessage></Status>""".formatted("urn:oasis:names:tc:SAML:2.0:status:", subCode, statusMessage)),
                        response.find("Status"));
        return response;
    }
}
