package org.ciconia.system.opensaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.Schema;
import net.shibboleth.utilities.java.support.xml.ClasspathResolver;
import net.shibboleth.utilities.java.support.xml.SchemaBuilder;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.saml.xml.Xml;
import org.ciconia.system.support.Visits;
import org.ciconia.testkit.AssertionCipher;
import org.ciconia.testkit.Message;
import org.opensaml.core.config.InitializationException;
import org.opensaml.core.config.InitializationService;
import org.opensaml.core.xml.XMLObject;
import org.opensaml.core.xml.config.XMLObjectProviderRegistrySupport;
import org.opensaml.core.xml.util.XMLObjectSupport;
import org.opensaml.saml.common.SignableSAMLObject;
import org.opensaml.saml.common.assertion.AssertionValidationException;
import org.opensaml.saml.common.assertion.ValidationContext;
import org.opensaml.saml.common.assertion.ValidationResult;
import org.opensaml.saml.common.xml.SAMLSchemaBuilder;
import org.opensaml.saml.saml2.assertion.ConditionValidator;
import org.opensaml.saml.saml2.assertion.SAML20AssertionValidator;
import org.opensaml.saml.saml2.assertion.SAML2AssertionValidationParameters;
import org.opensaml.saml.saml2.assertion.impl.AudienceRestrictionConditionValidator;
import org.opensaml.saml.saml2.assertion.impl.AuthnStatementValidator;
import org.opensaml.saml.saml2.assertion.impl.BearerSubjectConfirmationValidator;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.AudienceRestriction;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.opensaml.saml.saml2.core.Condition;
import org.opensaml.saml.saml2.core.OneTimeUse;
import org.opensaml.saml.saml2.core.Response;
import org.opensaml.saml.saml2.encryption.Decrypter;
import org.opensaml.saml.security.impl.SAMLSignatureProfileValidator;
import org.opensaml.security.credential.impl.StaticCredentialResolver;
import org.opensaml.security.x509.BasicX509Credential;
import org.opensaml.xmlsec.crypto.XMLSigningUtil;
import org.opensaml.xmlsec.encryption.support.InlineEncryptedKeyResolver;
import org.opensaml.xmlsec.keyinfo.impl.StaticKeyInfoCredentialResolver;
import org.opensaml.xmlsec.signature.support.SignatureException;
import org.opensaml.xmlsec.signature.support.SignatureValidator;
import org.opensaml.xmlsec.signature.support.impl.ExplicitKeySignatureTrustEngine;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;

/** Reads a message as a partner on OpenSAML would. Each step throws if OpenSAML objects. */
final class SecondReader {
    private static final Schema SCHEMA;

    static {
        Xml.start();
        try {
            InitializationService.initialize();
            // The schemas name each other by web address. All are in OpenSAML's jars, and none may be fetched.
            SchemaBuilder offline = new SchemaBuilder().setResourceResolver(new ClasspathResolver());
            offline.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
            offline.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            SAMLSchemaBuilder schemas = new SAMLSchemaBuilder(SAMLSchemaBuilder.SAML1Version.SAML_11);
            schemas.setSchemaBuilder(offline);
            SCHEMA = schemas.getSAMLSchema();
        } catch (InitializationException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    private SecondReader() {}

    static <T extends XMLObject> T parse(byte[] xml, Class<T> type) throws Exception {
        XMLObject object = XMLObjectSupport.unmarshallFromInputStream(
                XMLObjectProviderRegistrySupport.getParserPool(), new ByteArrayInputStream(xml));
        requireValid(object.getDOM());
        return type.cast(object);
    }

    /** OpenSAML has no schemas of eIDAS or STORK, so their types of attribute values are not looked into. */
    private static void requireValid(Element element) throws SAXException, IOException {
        Message copy = new Message(element).copy();
        for (Element value : copy.all("AttributeValue")) {
            String type = value.getAttributeNS(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "type");
            String namespace = requireNonNullElse(value.lookupNamespaceURI(type.split(":")[0]), "");
            if (namespace.startsWith("http://eidas.europa.eu/") || namespace.startsWith("urn:eu:stork:")) {
                value.removeAttributeNS(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "type");
            }
        }
        SCHEMA.newValidator().validate(new DOMSource(copy.root()));
    }

    static void verify(SignableSAMLObject object, X509Certificate signer) throws SignatureException {
        assertThat(object.getSignature())
                .as("the signature on %s", object.getElementQName())
                .isNotNull();
        new SAMLSignatureProfileValidator().validate(object.getSignature());
        SignatureValidator.validate(object.getSignature(), new BasicX509Credential(signer));
    }

    /** Reads and verifies a request that came by either binding. */
    static AuthnRequest request(Visit visit, X509Certificate signer) throws Exception {
        return message(visit, signer, AuthnRequest.class);
    }

    static <T extends SignableSAMLObject> T message(Visit visit, X509Certificate signer, Class<T> type)
            throws Exception {
        T message = parse(Visits.bytesIn(visit), type);
        if (visit.form() != null) {
            verify(message, signer);
            return message;
        }
        Map<String, String> query = Stream.of(visit.url().getRawQuery().split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        String signed = Stream.of("SAMLRequest", "SAMLResponse", "RelayState", "SigAlg")
                .filter(query::containsKey)
                .map(name -> name + "=" + query.get(name))
                .collect(Collectors.joining("&"));
        if (!XMLSigningUtil.verifyWithURI(
                new BasicX509Credential(signer),
                URLDecoder.decode(query.get("SigAlg"), UTF_8),
                Base64.getDecoder().decode(URLDecoder.decode(query.get("Signature"), UTF_8)),
                signed.getBytes(UTF_8))) {
            throw new SignatureException("The query's signature does not hold");
        }
        return message;
    }

    static Response response(Visit visit, X509Certificate signer) throws Exception {
        Response response = parse(Visits.bytesIn(visit), Response.class);
        verify(response, signer);
        return response;
    }

    /** The one assertion, decrypted if need be. */
    static Assertion assertionIn(Response response, Credential recipient) throws Exception {
        assertThat(response.getAssertions().size()
                        + response.getEncryptedAssertions().size())
                .isOne();
        if (response.getEncryptedAssertions().isEmpty()) {
            return response.getAssertions().get(0);
        }
        // This OpenSAML has no ECDH-ES, so the JDK's bare ciphers open an assertion for a twin.
        Message encrypted = new Message(response.getDOM());
        if (!encrypted.all("AgreementMethod").isEmpty()) {
            Message opened = new AssertionCipher(recipient).decrypt(encrypted.copy());
            return parse(new Message(opened.find("Assertion")).xml().getBytes(UTF_8), Assertion.class);
        }
        Decrypter decrypter = new Decrypter(
                null,
                new StaticKeyInfoCredentialResolver(new BasicX509Credential(recipient.certificate(), recipient.key())),
                new InlineEncryptedKeyResolver());
        decrypter.setRootInNewDocument(true);
        Assertion assertion =
                decrypter.decrypt(response.getEncryptedAssertions().get(0));
        requireValid(assertion.getDOM());
        return assertion;
    }

    /** What the requester expects of the answer. */
    record Expected(String issuer, X509Certificate signer, String audience, String consumer, String requestId) {}

    /** Why OpenSAML refuses the assertion under the rules of Web Browser SSO; empty if it accepts it. */
    static Optional<String> objection(Assertion assertion, Expected expected) throws AssertionValidationException {
        ValidationContext context = new ValidationContext(Map.ofEntries(
                Map.entry(SAML2AssertionValidationParameters.CLOCK_SKEW, Duration.ofSeconds(5)),
                Map.entry(SAML2AssertionValidationParameters.SIGNATURE_REQUIRED, false),
                Map.entry(SAML2AssertionValidationParameters.VALID_ISSUERS, Set.of(expected.issuer())),
                Map.entry(
                        SAML2AssertionValidationParameters.COND_REQUIRED_CONDITIONS,
                        Set.of(AudienceRestriction.DEFAULT_ELEMENT_NAME)),
                Map.entry(SAML2AssertionValidationParameters.COND_VALID_AUDIENCES, Set.of(expected.audience())),
                Map.entry(SAML2AssertionValidationParameters.SC_RECIPIENT_REQUIRED, true),
                Map.entry(SAML2AssertionValidationParameters.SC_VALID_RECIPIENTS, Set.of(expected.consumer())),
                Map.entry(SAML2AssertionValidationParameters.SC_IN_RESPONSE_TO_REQUIRED, true),
                Map.entry(SAML2AssertionValidationParameters.SC_VALID_IN_RESPONSE_TO, expected.requestId()),
                Map.entry(SAML2AssertionValidationParameters.SC_NOT_ON_OR_AFTER_REQUIRED, true),
                Map.entry(SAML2AssertionValidationParameters.SC_CHECK_ADDRESS, false),
                Map.entry(SAML2AssertionValidationParameters.STMT_AUTHN_CHECK_ADDRESS, false),
                Map.entry(SAML2AssertionValidationParameters.STMT_AUTHN_MAX_TIME, Duration.ofMinutes(5))));
        BasicX509Credential signer = new BasicX509Credential(expected.signer());
        signer.setEntityId(expected.issuer());
        SAML20AssertionValidator validator = new SAML20AssertionValidator(
                List.of(new AudienceRestrictionConditionValidator(), new FirstUse()),
                List.of(new BearerSubjectConfirmationValidator()),
                List.of(new AuthnStatementValidator()),
                new ExplicitKeySignatureTrustEngine(
                        new StaticCredentialResolver(signer), new StaticKeyInfoCredentialResolver(signer)),
                new SAMLSignatureProfileValidator());
        return validator.validate(assertion, context) == ValidationResult.VALID
                ? Optional.empty()
                : Optional.of(String.valueOf(context.getValidationFailureMessage()));
    }

    /** Accepts STORK's OneTimeUse condition, because each test reads a new assertion. */
    private static final class FirstUse implements ConditionValidator {
        @Override
        public QName getServicedCondition() {
            return OneTimeUse.DEFAULT_ELEMENT_NAME;
        }

        @Override
        public ValidationResult validate(Condition condition, Assertion assertion, ValidationContext context) {
            return ValidationResult.VALID;
        }
    }
}
