package org.ciconia.testkit;

import java.util.stream.Stream;
import org.ciconia.identity.crypto.Credential;

/** Another STORK node, made of text templates. It asks about German citizens, and vouches for Spanish ones. */
public record HandmadeStorkNode(Credential key) {
    public static final String SURNAME = "Castañeda Ruiz";

    /** Nothing listens there: a test takes the request from the browser. */
    public static final String SSO = "http://127.0.0.1:9/stork-node/sso";

    private static final String NAME = "stork-node";

    public HandmadeStorkNode() {
        this(TestKeys.rsa("stork-node"));
    }

    public String consumer() {
        return new HandmadeSp(NAME, key).consumer();
    }

    public Forger forger() {
        return new Forger(key);
    }

    public String spMetadata() {
        return new HandmadeSp(NAME, key)
                .metadata()
                .replaceFirst("(?s)<AttributeConsumingService.*</AttributeConsumingService>", "");
    }

    public String idpMetadata() {
        return new HandmadeIdp(NAME, key, key).metadata().replace("HTTP-Redirect", "HTTP-POST");
    }

    /** @param more further attributes to ask for, of which a star marks the required ones */
    public Message request(String sso, String... more) {
        Message request = new HandmadeSp("stork", key)
                .request(
                        sso,
                        Stream.concat(
                                        Stream.of("eIdentifier*", "surname*", "dateOfBirth*", "citizenQAALevel"),
                                        Stream.of(more))
                                .map(HandmadeSp.STORK::concat)
                                .toList());
        request.find("Extensions").appendChild(request.create("""
                <AuthenticationAttributes xmlns="urn:eu:stork:names:tc:STORK:1.0:protocol"><VIDPAuthenticationAttributes>
                <CitizenCountryCode>DE</CitizenCountryCode></VIDPAuthenticationAttributes></AuthenticationAttributes>"""));
        return request.text("Issuer", new HandmadeSp(NAME, key).entityId())
                .set("AuthnRequest", "ProviderName", "A Spanish service");
    }

    /** An unsigned answer at level 3, for the invented citizen Lucía. */
    public Message answer(Message request) {
        return new ResponseTemplate(
                        new HandmadeIdp(NAME, key, key).entityId(),
                        "urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified",
                        "<s:AuthnContextDecl/>")
                .answer(
                        request,
                        HandmadeSp.STORK,
                        "eIdentifier=ES/DE/0123abcd",
                        "givenName=Lucía",
                        "surname=" + SURNAME,
                        "dateOfBirth=19840309",
                        "eMail=lucia@example.org",
                        "citizenQAALevel=3");
    }
}
