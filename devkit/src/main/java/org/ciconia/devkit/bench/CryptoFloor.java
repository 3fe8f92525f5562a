package org.ciconia.devkit.bench;

import java.lang.management.ManagementFactory;
import java.security.GeneralSecurityException;
import java.security.Signature;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;

/** Only the cryptography of one brokered login: two signatures made, two checked, one assertion opened and one sealed. */
record CryptoFloor(Credential key) {
    private static final String SIGNATURE = "SHA256withRSA";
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
        Signature signature = Signature.getInstance(SIGNATURE);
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
        Cipher transport = Cipher.getInstance(TRANSPORT);
        content.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(secret, "AES"), nonce);
        byte[] sealed = content.doFinal(assertion);
        transport.init(Cipher.ENCRYPT_MODE, key.certificate().getPublicKey());
        byte[] wrapped = transport.doFinal(secret);
        transport.init(Cipher.DECRYPT_MODE, key.key());
        content.init(Cipher.DECRYPT_MODE, new SecretKeySpec(transport.doFinal(wrapped), "AES"), nonce);
        content.doFinal(sealed);
    }
}
