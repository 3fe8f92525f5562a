package org.ciconia.saml.profile;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** The SAML status of a failed login. Its message carries our code and reference, for the next hop to pass on. */
public record Status(String code, @Nullable String subCode, String message) {
    private static final String PREFIX = "urn:oasis:names:tc:SAML:2.0:status:";
    public static final String SUCCESS = PREFIX + "Success";

    private static final String QAA_NOT_SUPPORTED = "http://www.stork.gov.eu/saml20/statusCodes/QAANotSupported";
    private static final String NO_AUTHN_CONTEXT = PREFIX + "NoAuthnContext";
    private static final Pattern OURS =
            Pattern.compile("(?:\\d{6} - )?([a-z-]+) \\(reference (" + Failure.REFERENCE_PATTERN + ")\\)");

    /** How a problem is told. When reading another product's status, the first row that fits wins. */
    private record Row(
            Problem problem, String code, @Nullable String subCode, String storkNumber) {
        Row {
            code = PREFIX + code;
            subCode = subCode == null ? null : PREFIX + subCode;
        }
    }

    private static final Row OTHER = new Row(Problem.LOGIN_FAILED, "Responder", "AuthnFailed", "003002");
    private static final List<Row> ROWS = List.of(
            OTHER,
            new Row(Problem.LEVEL_UNAVAILABLE, "Requester", "NoAuthnContext", "202004"),
            new Row(Problem.LEVEL_TOO_LOW, "Responder", "NoAuthnContext", "202004"),
            new Row(Problem.REQUEST_DENIED, "Responder", "RequestDenied", "200005"),
            new Row(Problem.TYPE_CONSENT_REFUSED, "Responder", "RequestDenied", "202007"),
            new Row(Problem.VALUE_CONSENT_REFUSED, "Responder", "RequestDenied", "202012"),
            new Row(Problem.ATTRIBUTE_MISSING, "Responder", "RequestDenied", "202010"),
            new Row(Problem.ATTRIBUTE_UNTRANSLATABLE, "Responder", "RequestDenied", "202010"),
            new Row(Problem.REPRESENTATION_UNSUPPORTED, "Responder", "RequestDenied", "200005"),
            new Row(Problem.ATTRIBUTE_INVALID, "Responder", "InvalidAttrNameOrValue", "203001"),
            new Row(Problem.ATTRIBUTE_UNKNOWN, "Requester", "InvalidAttrNameOrValue", "203001"),
            new Row(Problem.ATTRIBUTE_NOT_ALLOWED, "Responder", "RequestDenied", "200005"),
            new Row(Problem.LEVEL_NOT_ALLOWED, "Responder", "RequestDenied", "200005"),
            new Row(Problem.REQUEST_INVALID, "Requester", null, "200006"),
            new Row(Problem.PASSIVE_UNSUPPORTED, "Responder", "NoPassive", "200006"),
            new Row(Problem.REQUEST_UNSUPPORTED, "Requester", "RequestUnsupported", "200006"),
            new Row(Problem.BINDING_UNSUPPORTED, "Requester", "UnsupportedBinding", "200006"),
            new Row(Problem.NAME_ID_POLICY_UNSUPPORTED, "Requester", "InvalidNameIDPolicy", "200006"),
            new Row(Problem.PROXY_COUNT_EXCEEDED, "Responder", "ProxyCountExceeded", "200006"),
            new Row(Problem.IDP_UNKNOWN, "Responder", "NoSupportedIDP", "200006"),
            new Row(Problem.SUBJECT_WRONG, "Responder", "UnknownPrincipal", "003002"),
            new Row(Problem.COUNTRY_UNKNOWN, "Requester", null, "200004"),
            new Row(Problem.COUNTRY_NOT_OURS, "Requester", null, "202014"));

    static Status of(Failure failure) {
        Row row = rowOf(failure.problem());
        String message = failure.problem().disclosed().code() + " (reference " + failure.reference() + ")";
        return new Status(row.code(), row.subCode(), message);
    }

    Status inStork(Problem problem) {
        String storkSubCode = NO_AUTHN_CONTEXT.equals(subCode) ? QAA_NOT_SUPPORTED : subCode;
        return new Status(code, storkSubCode, rowOf(problem).storkNumber() + " - " + message);
    }

    public static Status read(Xml response) {
        Xml status = response.require(Ns.SAMLP, "Status");
        Xml code = status.require(Ns.SAMLP, "StatusCode");
        return new Status(
                code.requireAttribute("Value"),
                code.child(Ns.SAMLP, "StatusCode")
                        .map(sub -> sub.requireAttribute("Value"))
                        .orElse(null),
                status.childText(Ns.SAMLP, "StatusMessage").orElse(""));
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
    }

    public boolean succeeded() {
        return code.equals(SUCCESS);
    }

    /** What went wrong: by our own code if there is one, else by STORK's number, else by the SAML codes. */
    public Failure failure() {
        Matcher ours = OURS.matcher(message);
        Optional<Problem> named = ours.matches() ? Problem.ofCode(ours.group(1)) : Optional.empty();
        if (named.isPresent()) {
            return new Failure(named.get(), ours.group(2));
        }
        String sub = QAA_NOT_SUPPORTED.equals(subCode) ? NO_AUTHN_CONTEXT : subCode;
        Row row = first(r -> message.startsWith(r.storkNumber()) || code.equals(r.storkNumber()))
                .or(() -> first(r -> r.code().equals(code) && Objects.equals(r.subCode(), sub)))
                .or(() -> first(r -> sub != null && sub.equals(r.subCode())))
                .orElse(OTHER);
        return Failure.of(row.problem());
    }

    /** Leaves out the message: another product may have put a name in it. */
    @Override
    public String toString() {
        return Refusal.oneLine(subCode == null ? code : code + " / " + subCode);
    }

    private static Row rowOf(Problem problem) {
        return first(row -> row.problem() == problem).orElse(OTHER);
    }

    private static Optional<Row> first(Predicate<Row> fits) {
        return ROWS.stream().filter(fits).findFirst();
    }
}
