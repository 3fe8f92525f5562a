package org.ciconia.wallet.response;

/** The checks on a wallet's answer, with the names and the expectations that the report of a test login gives them. */
public enum Check {
    ENCRYPTION("Encryption", "for the key of our request, with ECDH-ES and AES-GCM"),
    STATE("State", "that of our request"),
    ANSWER("Answer", "exactly one presentation"),
    FORM("Form", "an SD-JWT within the limits on size and nesting"),
    ISSUER("Issuer", "a certificate chain to the anchors of one issuer"),
    SIGNATURE("Issuer's signature", "by the first certificate of that chain"),
    KEY_BINDING("Key binding", "signed by the key that the PID names"),
    NONCE("Nonce", "that of our request"),
    AUDIENCE("Audience", "our client ID"),
    TIME("Time", "presented just now"),
    SD_HASH("Presentation's hash", "an sd_hash over the PID and its disclosures"),
    TYPE("Type", "an SD-JWT VC of a type that was asked for"),
    VALIDITY("Validity", "begun, and not expired"),
    DISCLOSURES("Disclosures", "each signed for by the issuer, and used once"),
    COUNTRY("Country", "issued in the scheme's country"),
    STATUS("Status", "valid in the issuer's status list, or a PID that lives a day at most"),
    LEVEL("Level", "the one that was asked for"),
    ATTRIBUTES("Attributes", "every required one"),
    SUBJECT("Subject", "a lasting name for the citizen, if one is required");

    private final String title;
    private final String expected;

    Check(String title, String expected) {
        this.title = title;
        this.expected = expected;
    }

    public String title() {
        return title;
    }

    String expected() {
        return expected;
    }
}
