package org.ciconia.saml.party;

/** Something that is refused unless the operator allows it by name, for one party. */
public enum Allowance {
    CBC(Field.ALLOW_CBC, "assertions encrypted with AES-CBC"),
    PKCS1_CERTIFICATES(Field.ALLOW_PKCS1_CERTIFICATES, "certificates signed with RSA PKCS#1, which eIDAS forbids"),
    UNSIGNED_METADATA(Field.ALLOW_UNSIGNED_METADATA, "metadata that nobody has signed");

    private final Field field;
    private final String words;

    Allowance(Field field, String words) {
        this.field = field;
        this.words = words;
    }

    public Field field() {
        return field;
    }

    public String words() {
        return words;
    }
}
