package org.ciconia.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.ciconia.saml.crypto.Credential;
import org.w3c.dom.Element;

/** Opens and closes an encrypted assertion with bare ciphers: AES-256-GCM under RSA-OAEP with SHA-1. */
public record Envelope(Credential recipient) {
    private static final String OAEP = "RSA/ECB/OAEPWithSHA-1AndMGF1Padding";
    private static final String TEMPLATE = """
            <EncryptedAssertion xmlns="urn:oasis:names:tc:SAML:2.0:assertion">\
            <e:EncryptedData xmlns:e="http://www.w3.org/2001/04/xmlenc#" Type="http://www.w3.org/2001/04/xmlenc#Element">\
            <e:EncryptionMethod Algorithm="http://www.w3.org/2009/xmlenc11#aes256-gcm"/>\
            <KeyInfo xmlns="http://www.w3.org/2000/09/xmldsig#"><e:EncryptedKey>\
            <e:EncryptionMethod Algorithm="http://www.w3.org/2001/04/xmlenc#rsa-oaep-mgf1p"/>\
            <e:CipherData><e:CipherValue>%s</e:CipherValue></e:CipherData></e:EncryptedKey></KeyInfo>\
            <e:CipherData><e:CipherValue>%s</e:CipherValue></e:CipherData></e:EncryptedData></EncryptedAssertion>""";

    public Message open(Message response) throws GeneralSecurityException {
        List<byte[]> values = response.all("CipherValue").stream()
                .map(value -> Base64.getMimeDecoder().decode(value.getTextContent()))
                .toList();
        Cipher rsa = Cipher.getInstance(OAEP);
        rsa.init(Cipher.DECRYPT_MODE, recipient.key());
        byte[] data = values.get(1);
        byte[] plain =
                aes(Cipher.DECRYPT_MODE, rsa.doFinal(values.get(0)), data).doFinal(data, 12, data.length - 12);
        response.root().replaceChild(response.create(new String(plain, UTF_8)), response.find("EncryptedAssertion"));
        return response;
    }

    public Message close(Message response) throws GeneralSecurityException {
        for (Element assertion : response.all("Assertion")) {
            byte[] key = SecureRandom.getSeed(32);
            byte[] nonce = SecureRandom.getSeed(12);
            byte[] body = aes(Cipher.ENCRYPT_MODE, key, nonce)
                    .doFinal(new Message(assertion).xml().getBytes(UTF_8));
            Cipher rsa = Cipher.getInstance(OAEP);
            rsa.init(Cipher.ENCRYPT_MODE, recipient.certificate().getPublicKey());
            Base64.Encoder base64 = Base64.getEncoder();
            String xml = TEMPLATE.formatted(
                    base64.encodeToString(rsa.doFinal(key)),
                    base64.encodeToString(ByteBuffer.allocate(12 + body.length)
                            .put(nonce)
                            .put(body)
                            .array()));
            response.root().replaceChild(response.create(xml), assertion);
        }
        return response;
    }

    private static Cipher aes(int mode, byte[] key, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce, 0, 12));
        return cipher;
    }
}
