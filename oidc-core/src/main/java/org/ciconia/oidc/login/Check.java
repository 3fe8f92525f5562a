package org.ciconia.oidc.login;

/** The checks on a provider's answer, with the names and the expectations that the report of a test login gives them. */
enum Check {
    ANSWER_ISSUER("Issuer of the answer", "the provider that was asked, or none if it advertises no iss"),
    STATUS("Status", "a code"),
    TOKENS("Token endpoint", "an ID token and an access token for that code"),
    FORM("Form", "an ID token that is a signed JWT"),
    SIGNATURE("Signature", "by a key that the provider publishes"),
    ISSUER("Issuer", "the provider that was asked"),
    AUDIENCE("Audience", "our client ID alone"),
    TIME("Time", "issued just now, and not expired"),
    NONCE("Nonce", "that of our request"),
    AUTHENTICATION("Authentication", "the time of the login, in auth_time"),
    SESSION("Session", "a login that is recent enough"),
    LEVEL("Level", "the one that was asked for"),
    USERINFO("Userinfo", "claims about the ID token's subject"),
    ATTRIBUTES("Attributes", "every required one"),
    SUBJECT("Subject", "a lasting name for the citizen");

    final String title;
    final String expected;

    Check(String title, String expected) {
        this.title = title;
        this.expected = expected;
    }
}
