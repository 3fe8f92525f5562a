package org.ciconia.devkit.bench;

import java.lang.management.ManagementFactory;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;

/** Only the cryptography of one brokered login: two signatures made, two checked, one assertion opened and one sealed. */
record CryptoFloor(Credential key) {

    private static final String TRANSPORT = "RSA/ECB/OAEPWithSHA-1AndMGF1Padding";
    private static final int REQUEST_BYTES = 800;
    private static final int RESPONSE_BYTES = 6000;
    private static final int ASSERTION_BYTES = 2700;

    /** Counts only the CPU time of the calling thread. */
    double cpuMillisPerLogin(int logins) {
        long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        try {
            for (int i = 0; i < logins; i++) {
                signAndVerify(new byte[REQUEST_BYTES]);
                signAndVerify(new byte[RESPONSE_BYTES]);
                sealAndOpen(new byte[ASSERTION_BYTES]);
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began) / 1e6 / logins;
    }

    private void signAndVerify(byte[] message) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(isOnCurve() ? "SHA256withECDSA" : "SHA256withRSA");
        signature.initSign(key.key());
        signature.update(message);
        byte[] value = signature.sign();
        signature.initVerify(key.certificate().getPublicKey());
        signature.update(message);
        if (!signature.verify(value)) {
            throw new java.security.SignatureException("our own signature");
        }
    }

    private void sealAndOpen(byte[] assertion) throws GeneralSecurityException {
        byte[] secret = Crypto.randomBytes(32);
        GCMParameterSpec nonce = new GCMParameterSpec(128, Crypto.randomBytes(12));
        Cipher content = Cipher.getInstance("AES/GCM/NoPadding");

        content.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(secret, "AES"), nonce);
        byte[] sealed = content.doFinal(assertion);
        byte[] received = isOnCurve() ? byAgreement(secret) : byTransport(secret);
        content.init(Cipher.DECRYPT_MODE, new SecretKeySpec(received, "AES"), nonce);
        content.doFinal(sealed);
    }

    private byte[] byTransport(byte[] secret) throws GeneralSecurityException {
        Cipher transport = Cipher.getInstance(TRANSPORT);
        transport.init(Cipher.ENCRYPT_MODE, key.certificate().getPublicKey());
        byte[] wrapped = transport.doFinal(secret);
        transport.init(Cipher.DECRYPT_MODE, key.key());
        return transport.doFinal(wrapped);
    }

    private byte[] byAgreement(byte[] secret) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair ephemeral = generator.generateKeyPair();
        Cipher wrap = Cipher.getInstance("AESWrap");
        wrap.init(
                Cipher.WRAP_MODE,
                agreed(ephemeral.getPrivate(), key.certificate().getPublicKey()));
        byte[] wrapped = wrap.wrap(new SecretKeySpec(secret, "AES"));
        wrap.init(Cipher.UNWRAP_MODE, agreed(key.key(), ephemeral.getPublic()));
        return wrap.unwrap(wrapped, "AES", Cipher.SECRET_KEY).getEncoded();
    }

    private static SecretKeySpec agreed(PrivateKey ours, PublicKey theirs) throws GeneralSecurityException {
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(ours);
        agreement.doPhase(theirs, true);
        return new SecretKeySpec(Crypto.sha256(agreement.generateSecret()), "AES");
    }

    private boolean isOnCurve() {
        return key.key().getAlgorithm().equals("EC");
    }
}
