package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.spec.MGF1ParameterSpec;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import javax.crypto.spec.SecretKeySpec;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;

/** XML Encryption under RSA-OAEP from the JDK's ciphers alone, as another product would do it. */
final class BareCipher {
    static final XmlGate GATE = new XmlGate(100_000, 64);
    static final String XENC = "http://www.w3.org/2001/04/xmlenc#";
    static final String XENC11 = "http://www.w3.org/2009/xmlenc11#";
    static final String ASSERTION = """
            <Assertion xmlns="urn:oasis:names:tc:SAML:2.0:assertion" ID="_a" Version="2.0" \
            IssueInstant="2026-01-01T00:00:00Z"><Issuer>them</Issuer></Assertion>""";

    /** A form of RSA-OAEP, and the hash that it uses for both digest and mask. */
    record Transport(String uri, String hash) {
        static final Transport OLDER = new Transport(XENC + "rsa-oaep-mgf1p", "SHA-1");
        static final Transport NEWER = new Transport(XENC11 + "rsa-oaep", "SHA-256");

        /** What an EncryptionMethod means, in a message or in metadata. */
        static Transport in(Xml method) {
            String parameters = String.join(
                    " ",
                    method.children().stream()
                            .map(child -> child.requireAttribute("Algorithm"))
                            .toList());
            return new Transport(
                    method.requireAttribute("Algorithm"),
                    parameters.equals(XENC + "sha256 " + XENC11 + "mgf1sha256") ? "SHA-256" : "SHA-1");
        }

        byte[] run(int mode, Key key, byte[] input) throws GeneralSecurityException {
            Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPPadding");
            cipher.init(
                    mode,
                    key,
                    new OAEPParameterSpec(hash, "MGF1", new MGF1ParameterSpec(hash), PSource.PSpecified.DEFAULT));
            return cipher.doFinal(input);
        }
    }

    private BareCipher() {}

    /** An EncryptedAssertion. */
    static Xml seal(String text, String cipherUri, Transport transport, Credential recipient)
            throws GeneralSecurityException {
        byte[] key = Crypto.randomBytes(Integer.parseInt(cipherUri.replaceAll(".*aes|-...$", "")) / 8);
        byte[] iv = Crypto.randomBytes(ivBytes(cipherUri));
        byte[] sealed = aes(cipherUri, Cipher.ENCRYPT_MODE, key, iv).doFinal(text.getBytes(UTF_8));
        byte[] value = Arrays.copyOf(iv, iv.length + sealed.length);
        System.arraycopy(sealed, 0, value, iv.length, sealed.length);
        String parameters = transport.hash().equals("SHA-1")
                ? ""
                : "<ds:DigestMethod Algorithm='%ssha256'/><MGF xmlns='%s' Algorithm='%2$smgf1sha256'/>"
                        .formatted(XENC, XENC11);
        Base64.Encoder base64 = Base64.getEncoder();
        return GATE.message("""
                <s:EncryptedAssertion xmlns:s="urn:oasis:names:tc:SAML:2.0:assertion" xmlns:ds="http://www.w3.org/2000/09/xmldsig#">
                <EncryptedData xmlns="%s"><EncryptionMethod Algorithm="%s"/><ds:KeyInfo><EncryptedKey>
                <EncryptionMethod Algorithm="%s">%s</EncryptionMethod><CipherData><CipherValue>%s</CipherValue></CipherData>
                </EncryptedKey></ds:KeyInfo><CipherData><CipherValue>%s</CipherValue></CipherData></EncryptedData></s:EncryptedAssertion>""".formatted(
                        XENC,
                        cipherUri,
                        transport.uri(),
                        parameters,
                        base64.encodeToString(transport.run(
                                Cipher.ENCRYPT_MODE, recipient.certificate().getPublicKey(), key)),
                        base64.encodeToString(value))
                .getBytes(UTF_8));
    }

    static String open(Xml encryptedData, Credential recipient) throws GeneralSecurityException {
        Xml wrapped = wrappedKeyOf(encryptedData);
        byte[] key = Transport.in(wrapped.require(Ns.XENC, "EncryptionMethod"))
                .run(Cipher.DECRYPT_MODE, recipient.key(), valueOf(wrapped));
        String uri = cipherOf(encryptedData);
        byte[] value = valueOf(encryptedData);
        int start = ivBytes(uri);
        return new String(
                aes(uri, Cipher.DECRYPT_MODE, key, Arrays.copyOf(value, start))
                        .doFinal(value, start, value.length - start),
                UTF_8);
    }

    static String cipherOf(Xml encrypted) {
        return encrypted.require(Ns.XENC, "EncryptionMethod").requireAttribute("Algorithm");
    }

    static Xml wrappedKeyOf(Xml encryptedData) {
        return encryptedData.require(Ns.DS, "KeyInfo").require(Ns.XENC, "EncryptedKey");
    }

    static byte[] valueOf(Xml encrypted) {
        return Base64.getMimeDecoder()
                .decode(encrypted
                        .require(Ns.XENC, "CipherData")
                        .require(Ns.XENC, "CipherValue")
                        .text());
    }

    private static int ivBytes(String uri) {
        return uri.endsWith("gcm") ? 12 : 16;
    }

    private static Cipher aes(String uri, int mode, byte[] key, byte[] iv) throws GeneralSecurityException {
        boolean gcm = uri.endsWith("gcm");
        Cipher cipher = Cipher.getInstance(gcm ? "AES/GCM/NoPadding" : "AES/CBC/ISO10126Padding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), gcm ? new GCMParameterSpec(128, iv) : new IvParameterSpec(iv));
        return cipher;
    }
}
