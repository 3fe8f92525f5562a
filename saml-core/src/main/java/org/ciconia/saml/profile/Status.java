package org.ciconia.saml.profile;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/**
 * The SAML status of a failed login. Its message carries our code and reference, for the next hop to pass on.
 *
 * @param held the level of an identity that was too weak. It travels in the StatusDetail, so that the service can name it.
 */
public record Status(
        String code,
        @Nullable String subCode,
        String message,
        @Nullable Level held) {

    public Status(String code, @Nullable String subCode, String message) {
        this(code, subCode, message, null);
    }

    private static final String PREFIX = "urn:oasis:names:tc:SAML:2.0:status:";
    public static final String SUCCESS = PREFIX + "Success";

    public static final String PARTIAL_LOGOUT = PREFIX + "PartialLogout";
    private static final String QAA_NOT_SUPPORTED = "http://www.stork.gov.eu/saml20/statusCodes/QAANotSupported";
    private static final String NO_AUTHN_CONTEXT = PREFIX + "NoAuthnContext";
    private static final Pattern OURS =
            Pattern.compile("(?:\\d{6} - )?([a-z-]+) \\(reference (" + Refusal.REFERENCE_PATTERN + ")\\)");

    /** How a problem is told. When reading another product's status, the first row that fits wins. */
    private record Row(
            ErrorCode error, String code, @Nullable String subCode, String storkNumber) {
        Row {
            code = PREFIX + code;
            subCode = subCode == null ? null : PREFIX + subCode;
        }
    }

    private static final Row OTHER = new Row(ErrorCode.LOGIN_FAILED, "Responder", "AuthnFailed", "003002");
    private static final List<Row> ROWS = List.of(
            OTHER,
            new Row(ErrorCode.LEVEL_UNAVAILABLE, "Requester", "NoAuthnContext", "202004"),
            new Row(ErrorCode.LEVEL_TOO_LOW, "Responder", "NoAuthnContext", "202004"),
            new Row(ErrorCode.REQUEST_DENIED, "Responder", "RequestDenied", "200005"),
            new Row(ErrorCode.TYPE_CONSENT_REFUSED, "Responder", "RequestDenied", "202007"),
            new Row(ErrorCode.VALUE_CONSENT_REFUSED, "Responder", "RequestDenied", "202012"),
            new Row(ErrorCode.ATTRIBUTE_MISSING, "Responder", "RequestDenied", "202010"),
            new Row(ErrorCode.ATTRIBUTE_UNTRANSLATABLE, "Responder", "RequestDenied", "202010"),
            new Row(ErrorCode.REPRESENTATION_UNSUPPORTED, "Responder", "RequestDenied", "200005"),
            new Row(ErrorCode.ATTRIBUTE_INVALID, "Responder", "InvalidAttrNameOrValue", "203001"),
            new Row(ErrorCode.ATTRIBUTE_UNKNOWN, "Requester", "InvalidAttrNameOrValue", "203001"),
            new Row(ErrorCode.ATTRIBUTE_NOT_ALLOWED, "Responder", "RequestDenied", "200005"),
            new Row(ErrorCode.LEVEL_NOT_ALLOWED, "Responder", "RequestDenied", "200005"),
            new Row(ErrorCode.REQUEST_INVALID, "Requester", null, "200006"),
            new Row(ErrorCode.PASSIVE_UNSUPPORTED, "Responder", "NoPassive", "200006"),
            new Row(ErrorCode.REQUEST_UNSUPPORTED, "Requester", "RequestUnsupported", "200006"),
            new Row(ErrorCode.BINDING_UNSUPPORTED, "Requester", "UnsupportedBinding", "200006"),
            new Row(ErrorCode.NAME_ID_POLICY_UNSUPPORTED, "Requester", "InvalidNameIDPolicy", "200006"),
            new Row(ErrorCode.PROXY_COUNT_EXCEEDED, "Responder", "ProxyCountExceeded", "200006"),
            new Row(ErrorCode.IDP_UNKNOWN, "Responder", "NoSupportedIDP", "200006"),
            new Row(ErrorCode.SUBJECT_WRONG, "Responder", "UnknownPrincipal", "003002"),
            new Row(ErrorCode.COUNTRY_UNKNOWN, "Requester", null, "200004"),
            new Row(ErrorCode.COUNTRY_NOT_OURS, "Requester", null, "202014"));

    static Status of(Refusal failure) {
        Row row = rowOf(failure.error());
        String message = failure.error().disclosed().code() + " (reference " + failure.reference() + ")";
        return new Status(
                row.code(), row.subCode(), message, Level.heldIn(failure).orElse(null));
    }

    Status inStork(ErrorCode problem) {
        String storkSubCode = NO_AUTHN_CONTEXT.equals(subCode) ? QAA_NOT_SUPPORTED : subCode;
        return new Status(code, storkSubCode, rowOf(problem).storkNumber() + " - " + message, held);
    }

    public static Status read(Xml response) {
        Xml status = response.require(Ns.SAMLP, "Status");
        Xml code = status.require(Ns.SAMLP, "StatusCode");
        return new Status(
                code.requireAttribute("Value"),
                code.child(Ns.SAMLP, "StatusCode")
                        .map(sub -> sub.requireAttribute("Value"))
                        .orElse(null),
                status.childText(Ns.SAMLP, "StatusMessage").orElse(""),
                status.child(Ns.SAMLP, "StatusDetail")
                        .flatMap(detail -> detail.childText(Ns.SAML, "AuthnContextClassRef"))
                        .flatMap(Level::ofUri)
                        .orElse(null));
    }

    public void writeTo(Xml response) {
        Xml status = response.add(Ns.SAMLP, "Status");
        Xml top = status.add(Ns.SAMLP, "StatusCode").set("Value", code);
        if (subCode != null) {
            top.add(Ns.SAMLP, "StatusCode").set("Value", subCode);
        }
        if (!message.isEmpty()) {
            status.add(Ns.SAMLP, "StatusMessage", message);
        }
        if (held != null) {
            status.add(Ns.SAMLP, "StatusDetail").add(Ns.SAML, "AuthnContextClassRef", held.uri());
        }
    }

    public boolean succeeded() {
        return code.equals(SUCCESS);
    }

    public void requireSuccessFrom(String sender) {
        if (!succeeded()) {
            throw refusalFrom(sender).reportedBy(sender);
        }
    }

    /** What went wrong: by our own code if there is one, else by STORK's number, else by the SAML codes. */
    public Refusal refusalFrom(String sender) {
        String expected = "a success from " + sender;
        Matcher ours = OURS.matcher(message);
        Optional<ErrorCode> named = ours.matches() ? ErrorCode.ofCode(ours.group(1)) : Optional.empty();
        if (named.isPresent()) {
            return new Refusal(
                            named.get(),
                            held == null ? expected : "a higher level from " + sender,
                            held == null ? this : held.key())
                    .withReference(ours.group(2));
        }
        String sub = QAA_NOT_SUPPORTED.equals(subCode) ? NO_AUTHN_CONTEXT : subCode;
        Row row = first(r -> message.startsWith(r.storkNumber()) || code.equals(r.storkNumber()))
                .or(() -> first(r -> r.code().equals(code) && Objects.equals(r.subCode(), sub)))
                .or(() -> first(r -> sub != null && sub.equals(r.subCode())))
                .orElse(OTHER);
        return new Refusal(row.error(), expected, this);
    }

    /** Leaves out the message: another product may have put a name in it. */
    @Override
    public String toString() {
        return Refusal.oneLine(subCode == null ? code : code + " / " + subCode);
    }

    private static Row rowOf(ErrorCode problem) {
        return first(row -> row.error() == problem).orElse(OTHER);
    }

    private static Optional<Row> first(Predicate<Row> fits) {
        return ROWS.stream().filter(fits).findFirst();
    }
}
