package org.ciconia.saml.response;

/** The checks on a response, under the names that the report of a test login gives them. */
enum Check {
    FORM("Form"),
    SCHEMA("Schema"),
    ISSUER("Issuer"),
    RESPONSE_SIGNATURE("Signature on the response"),
    DESTINATION("Destination"),
    TIME("Time"),
    FIRST_ANSWER("First answer to this request"),
    STATUS("Status"),
    ENCRYPTION("Encryption"),
    ASSERTION_SIGNATURE("Signature on the assertion"),
    ASSERTION_ISSUER("Issuer of the assertion"),
    RECIPIENT("Recipient and request"),
    VALIDITY("Validity"),
    AUDIENCE("Audience"),
    CONDITIONS("Conditions"),
    FIRST_USE("First use of the assertion"),
    AUTHN_STATEMENT("Authentication statement"),
    SESSION("Session"),
    LEVEL("Level"),
    ATTRIBUTES("Attributes"),
    SUBJECT("Subject"),
    IDENTIFIER("Identifier");

    final String title;

    Check(String title) {
        this.title = title;
    }
}
