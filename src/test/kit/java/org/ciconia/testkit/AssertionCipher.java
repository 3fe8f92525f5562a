package org.ciconia.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import javax.crypto.spec.SecretKeySpec;
import org.ciconia.identity.crypto.Credential;
import org.w3c.dom.Element;

/**
 * Encrypts and decrypts an assertion with the JDK's bare ciphers: AES-256-GCM under RSA-OAEP. It also opens one for the twin.
 *
 * @param eidas whether OAEP uses SHA-256, and not SHA-1
 */
public record AssertionCipher(Credential recipient, boolean eidas) {
    private static final String OLDER =
            "<e:EncryptionMethod Algorithm='http://www.w3.org/2001/04/xmlenc#rsa-oaep-mgf1p'/>";
    private static final String NEWER = """
            <e:EncryptionMethod Algorithm="http://www.w3.org/2009/xmlenc11#rsa-oaep">\
            <DigestMethod Algorithm="http://www.w3.org/2001/04/xmlenc#sha256"/>\
            <MGF xmlns="http://www.w3.org/2009/xmlenc11#" Algorithm="http://www.w3.org/2009/xmlenc11#mgf1sha256"/>\
            </e:EncryptionMethod>""";
    private static final String TEMPLATE = """
            <EncryptedAssertion xmlns="urn:oasis:names:tc:SAML:2.0:assertion">\
            <e:EncryptedData xmlns:e="http://www.w3.org/2001/04/xmlenc#" Type="http://www.w3.org/2001/04/xmlenc#Element">\
            <e:EncryptionMethod Algorithm="http://www.w3.org/2009/xmlenc11#aes256-gcm"/>\
            <KeyInfo xmlns="http://www.w3.org/2000/09/xmldsig#"><e:EncryptedKey>\
            %s\
            <e:CipherData><e:CipherValue>%s</e:CipherValue></e:CipherData></e:EncryptedKey></KeyInfo>\
            <e:CipherData><e:CipherValue>%s</e:CipherValue></e:CipherData></e:EncryptedData></EncryptedAssertion>""";

    public AssertionCipher(Credential recipient) {
        this(recipient, false);
    }

    public Message decrypt(Message response) throws GeneralSecurityException {
        List<byte[]> values = response.all("CipherValue").stream()
                .map(value -> Base64.getMimeDecoder().decode(value.getTextContent()))
                .toList();
        byte[] key = response.all("AgreementMethod").isEmpty()
                ? rsa(Cipher.DECRYPT_MODE, recipient.key()).doFinal(values.get(0))
                : unwrappedByTwin(response, values.get(0));
        byte[] data = values.get(1);
        byte[] plain = aes(Cipher.DECRYPT_MODE, key, data).doFinal(data, 12, data.length - 12);
        response.root().replaceChild(response.create(new String(plain, UTF_8)), response.find("EncryptedAssertion"));
        return response;
    }

    public Message encrypt(Message response) throws GeneralSecurityException {
        for (Element assertion : response.all("Assertion")) {
            byte[] key = random(32);
            byte[] nonce = random(12);
            byte[] body = aes(Cipher.ENCRYPT_MODE, key, nonce)
                    .doFinal(new Message(assertion).xml().getBytes(UTF_8));
            Cipher rsa = rsa(Cipher.ENCRYPT_MODE, recipient.certificate().getPublicKey());
            Base64.Encoder base64 = Base64.getEncoder();
            String xml = TEMPLATE.formatted(
                    eidas ? NEWER : OLDER,
                    base64.encodeToString(rsa.doFinal(key)),
                    base64.encodeToString(ByteBuffer.allocate(12 + body.length)
                            .put(nonce)
                            .put(body)
                            .array()));
            response.root().replaceChild(response.create(xml), assertion);
        }
        return response;
    }

    /** ECDH-ES with ConcatKDF, whose three bit strings are each one zero byte. */
    private byte[] unwrappedByTwin(Message response, byte[] wrapped) throws GeneralSecurityException {
        byte[] point = Base64.getMimeDecoder().decode(response.find("PublicKey").getTextContent());
        byte[] encoded = recipient.twin().certificate().getPublicKey().getEncoded();
        System.arraycopy(point, 0, encoded, encoded.length - point.length, point.length);
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(recipient.twin().key());
        agreement.doPhase(KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded)), true);
        byte[] derived = MessageDigest.getInstance("SHA-256")
                .digest(ByteBuffer.allocate(4 + 32 + 3)
                        .putInt(1)
                        .put(agreement.generateSecret())
                        .array());
        Cipher wrap = Cipher.getInstance("AESWrap");
        wrap.init(Cipher.UNWRAP_MODE, new SecretKeySpec(derived, "AES"));
        return wrap.unwrap(wrapped, "AES", Cipher.SECRET_KEY).getEncoded();
    }

    private Cipher rsa(int mode, java.security.Key key) throws GeneralSecurityException {
        String digest = eidas ? "SHA-256" : "SHA-1";
        Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPPadding");
        cipher.init(
                mode,
                key,
                new OAEPParameterSpec(digest, "MGF1", new MGF1ParameterSpec(digest), PSource.PSpecified.DEFAULT));
        return cipher;
    }

    private static Cipher aes(int mode, byte[] key, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce, 0, 12));
        return cipher;
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }
}
