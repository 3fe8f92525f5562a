package org.ciconia.identity.problem;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Every reason a login can stop. The codes are stable: pages, logs and SAML status messages carry them. */
public enum ErrorCode {
    // The message itself
    MESSAGE_MISSING,
    PARAMETER_REPEATED,
    MESSAGE_TOO_LARGE,
    RELAY_STATE_TOO_LONG,
    ENCODING_INVALID,
    XML_MALFORMED,
    XML_DOCTYPE,
    XML_TOO_DEEP,
    XML_DUPLICATE_ID,
    XML_VALUE_SPLIT,
    SCHEMA_INVALID,
    MESSAGE_UNEXPECTED,
    METADATA_INVALID,
    METADATA_EXPIRED,
    METADATA_NOT_TRUSTED,
    KEYS_UNREACHABLE,

    // Who sent it
    ISSUER_UNKNOWN,
    SIGNATURE_MISSING,
    SIGNATURE_MISPLACED,
    SIGNATURE_INVALID,
    ALGORITHM_NOT_ALLOWED,
    RESPONSE_UNSIGNED,
    DECRYPTION_FAILED,
    ASSERTION_UNREADABLE,
    /** The browser sees this code in place of the seven above, so that it cannot tell them apart. */
    MESSAGE_NOT_TRUSTED,

    // Whether it belongs here, now
    DESTINATION_WRONG,
    CONSUMER_URL_UNKNOWN,
    MESSAGE_EXPIRED,
    MESSAGE_FROM_FUTURE,
    MESSAGE_REPLAYED,
    LOGIN_UNKNOWN,
    COOKIE_MISSING,
    BROWSER_WRONG,
    SIGNED_OUT,
    RESPONDER_WRONG,

    // What an assertion says
    ASSERTION_COUNT,
    ASSERTION_NOT_ENCRYPTED,
    ASSERTION_ISSUER_WRONG,
    AUDIENCE_WRONG,
    RECIPIENT_WRONG,
    IN_RESPONSE_TO_WRONG,
    CONDITION_UNKNOWN,
    PROXY_RESTRICTED,
    AUTHN_STATEMENT_MISSING,
    LOGIN_STALE,
    PART_ENCRYPTED,
    SUBJECT_WRONG,
    SUBJECT_UNUSABLE,
    IDENTIFIER_WRONG,
    LEVEL_TOO_LOW,
    ATTRIBUTE_MISSING,
    ATTRIBUTE_INVALID,
    REPRESENTATION_UNSUPPORTED,

    // What a request asks
    REQUEST_INVALID,
    REQUEST_UNSUPPORTED,
    PASSIVE_UNSUPPORTED,
    BINDING_UNSUPPORTED,
    NAME_ID_POLICY_UNSUPPORTED,
    PROXY_COUNT_EXCEEDED,
    IDP_UNKNOWN,
    ATTRIBUTE_UNKNOWN,
    ATTRIBUTE_UNTRANSLATABLE,
    ATTRIBUTE_NOT_ALLOWED,
    LEVEL_NOT_ALLOWED,
    LEVEL_UNAVAILABLE,
    COUNTRY_UNKNOWN,
    COUNTRY_NOT_OURS,
    IDP_UNAVAILABLE,

    // What an OpenID Connect client sends
    RESPONSE_TYPE_UNSUPPORTED,
    REQUEST_OBJECT_UNSUPPORTED,
    REQUEST_URI_UNKNOWN,
    SCOPE_INVALID,
    PKCE_MISSING,
    CLIENT_UNAUTHENTICATED,
    GRANT_TYPE_UNSUPPORTED,
    CODE_INVALID,
    TOKEN_INVALID,

    // What an OpenID provider answers
    ISSUER_WRONG,
    NONCE_WRONG,
    USERINFO_WRONG,
    CODE_REFUSED,
    CLIENT_REFUSED,
    PROVIDER_ANSWER_INVALID,
    /** The browser sees {@link #IDP_UNAVAILABLE} in its place, which every server can put into words. */
    PROVIDER_UNREACHABLE,

    // What a wallet answers
    WALLET_REFUSED,
    WALLET_ANSWER_INVALID,
    JSON_TOO_DEEP,
    STATE_WRONG,
    PID_ISSUER_UNTRUSTED,
    PID_TYPE_WRONG,
    PID_EXPIRED,
    PID_COUNTRY_WRONG,
    DISCLOSURE_INVALID,
    KEY_BINDING_MISSING,
    KEY_BINDING_INVALID,
    SD_HASH_WRONG,
    PID_REVOKED,
    PID_SUSPENDED,
    PID_STATUS_UNKNOWN,

    // Signing out
    LOGOUT_UNKNOWN,
    LOGOUT_FAILED,

    // What the citizen did
    LOGIN_CANCELLED,
    LOGIN_FAILED,
    TYPE_CONSENT_REFUSED,
    VALUE_CONSENT_REFUSED,
    REQUEST_DENIED,

    // The portal's gateway
    SERVICE_DOWN,
    SERVICE_SLOW,
    SESSION_ENDED,
    ORIGIN_WRONG,

    // Plain HTTP
    FORM_INVALID,
    PAGE_NOT_FOUND,
    BUSY,
    UNAVAILABLE,
    INTERNAL_ERROR;

    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static Optional<ErrorCode> ofCode(String code) {
        return Arrays.stream(values()).filter(p -> p.code().equals(code)).findFirst();
    }

    /** Signature and decryption failures look alike from outside, so that they cannot serve as an oracle. */
    public ErrorCode disclosed() {
        return switch (this) {
            case SIGNATURE_MISSING,
                    SIGNATURE_MISPLACED,
                    SIGNATURE_INVALID,
                    ALGORITHM_NOT_ALLOWED,
                    RESPONSE_UNSIGNED,
                    DECRYPTION_FAILED,
                    ASSERTION_UNREADABLE -> MESSAGE_NOT_TRUSTED;
            case PROVIDER_UNREACHABLE -> IDP_UNAVAILABLE;
            default -> this;
        };
    }
}
