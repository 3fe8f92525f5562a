package org.ciconia.mock.saml;

import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;
import org.opensaml.saml.saml2.core.AuthnContextClassRef;
import org.opensaml.saml.saml2.core.Status;
import org.opensaml.saml.saml2.core.StatusCode;
import org.opensaml.saml.saml2.core.StatusDetail;
import org.opensaml.saml.saml2.core.StatusMessage;

/** How a login's end is told in SAML. */
final class Statuses {
    private Statuses() {}

    static Status success() {
        return status(StatusCode.SUCCESS, null);
    }

    /** The message has the code and the reference in the form that a Ciconia node passes on. */
    static Status of(Refusal failure) {
        Status status = switch (failure.error()) {
            case LEVEL_UNAVAILABLE -> status(StatusCode.REQUESTER, StatusCode.NO_AUTHN_CONTEXT);
            case BINDING_UNSUPPORTED -> status(StatusCode.REQUESTER, StatusCode.UNSUPPORTED_BINDING);
            case NAME_ID_POLICY_UNSUPPORTED -> status(StatusCode.REQUESTER, StatusCode.INVALID_NAMEID_POLICY);
            case REQUEST_UNSUPPORTED -> status(StatusCode.REQUESTER, StatusCode.REQUEST_UNSUPPORTED);
            case LEVEL_TOO_LOW -> status(StatusCode.RESPONDER, StatusCode.NO_AUTHN_CONTEXT);
            case PASSIVE_UNSUPPORTED -> status(StatusCode.RESPONDER, StatusCode.NO_PASSIVE);
            case SUBJECT_WRONG -> status(StatusCode.RESPONDER, StatusCode.UNKNOWN_PRINCIPAL);
            case LEVEL_NOT_ALLOWED, ATTRIBUTE_NOT_ALLOWED -> status(StatusCode.RESPONDER, StatusCode.REQUEST_DENIED);
            default -> status(StatusCode.RESPONDER, StatusCode.AUTHN_FAILED);
        };
        StatusMessage message = OpenSaml.build(StatusMessage.class, StatusMessage.DEFAULT_ELEMENT_NAME);
        message.setValue(failure.error().disclosed().code() + " (reference " + failure.reference() + ")");
        status.setStatusMessage(message);
        Level.heldIn(failure).ifPresent(held -> {
            AuthnContextClassRef level =
                    OpenSaml.build(AuthnContextClassRef.class, AuthnContextClassRef.DEFAULT_ELEMENT_NAME);
            level.setURI(held.uri());
            status.setStatusDetail(OpenSaml.build(StatusDetail.class, StatusDetail.DEFAULT_ELEMENT_NAME));
            status.getStatusDetail().getUnknownXMLObjects().add(level);
        });
        return status;
    }

    private static Status status(String code, @Nullable String subCode) {
        Status status = OpenSaml.build(Status.class, Status.DEFAULT_ELEMENT_NAME);
        status.setStatusCode(code(code));
        if (subCode != null) {
            status.getStatusCode().setStatusCode(code(subCode));
        }
        return status;
    }

    private static StatusCode code(String value) {
        StatusCode code = OpenSaml.build(StatusCode.class, StatusCode.DEFAULT_ELEMENT_NAME);
        code.setValue(value);
        return code;
    }
}
