package org.ciconia.mock.saml;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.party.SamlParty;
import org.jspecify.annotations.Nullable;
import org.opensaml.saml.common.xml.SAMLConstants;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.opensaml.saml.saml2.core.NameID;
import org.opensaml.saml.saml2.core.NameIDPolicy;
import org.opensaml.saml.saml2.core.NameIDType;
import org.opensaml.saml.saml2.core.Subject;

/**
 * What a verified request demands of the login. The mock keeps no session, so every login is a fresh one.
 *
 * @param subject the NameID of the only one who may sign in
 */
public record Demands(
        Contexts contexts, String nameIdFormat, @Nullable String subject) {
    public static final Demands NONE = new Demands(Contexts.ANY, NameIDType.PERSISTENT, null);

    static final List<String> NAME_ID_FORMATS =
            List.of(NameIDType.PERSISTENT, NameIDType.TRANSIENT, NameIDType.UNSPECIFIED, NameIDType.EMAIL);

    /** @throws Refusal for what the mock cannot do, or the requester may not ask */
    public static Demands of(Received verified, SamlParty requester) {
        AuthnRequest request = verified.request();
        refusePassive(request);
        requirePostBinding(request);
        Contexts contexts = Contexts.of(request.getRequestedAuthnContext());
        requirePermitted(contexts, requester);
        Optional<NameID> subject = subject(request);
        return new Demands(
                contexts,
                nameIdFormat(request, subject, requester),
                subject.map(NameID::getValue).orElse(null));
    }

    /** @throws Refusal if this citizen's login is not the one that was demanded */
    public Statement statementAbout(Citizen citizen) {
        String context = contexts.metBy(citizen.identity())
                .orElseThrow(() -> new Refusal(
                        ErrorCode.LEVEL_TOO_LOW, contexts, citizen.identity().levelUri()));
        String nameId = nameIdOf(citizen.subject());
        if (subject != null && !subject.equals(nameId)) {
            throw new Refusal(ErrorCode.SUBJECT_WRONG, "the citizen whom the request's Subject names", "another");
        }
        return new Statement(nameIdFormat, nameId, context, Claims.of(citizen));
    }

    private String nameIdOf(Citizen citizen) {
        return switch (nameIdFormat) {
            case NameIDType.TRANSIENT -> Crypto.randomXmlId();
            case NameIDType.EMAIL ->
                citizen.identity()
                        .first(Attribute.EMAIL)
                        .orElseThrow(() ->
                                new Refusal(ErrorCode.NAME_ID_POLICY_UNSUPPORTED, "an eMail for the NameID", null));
            default -> citizen.username();
        };
    }

    private static void refusePassive(AuthnRequest request) {
        if (request.isPassive()) {
            throw new Refusal(ErrorCode.PASSIVE_UNSUPPORTED, "a login that may show pages", "IsPassive");
        }
    }

    private static void requirePostBinding(AuthnRequest request) {
        String binding = request.getProtocolBinding();
        if (binding != null && !binding.equals(SAMLConstants.SAML2_POST_BINDING_URI)) {
            throw new Refusal(ErrorCode.BINDING_UNSUPPORTED, "the ProtocolBinding HTTP-POST", binding);
        }
    }

    private static void requirePermitted(Contexts contexts, SamlParty requester) {
        List<Attribute> required = requester.asSp().requested().stream()
                .filter(SpRole.Requested::required)
                .flatMap(requested -> Attribute.named(requested.name()).stream())
                .toList();
        requester.policy().permitted(new Requirements(contexts.least(), required, List.of()));
    }

    private static Optional<NameID> subject(AuthnRequest request) {
        Subject subject = request.getSubject();
        if (subject == null) {
            return Optional.empty();
        }
        NameID nameId = subject.getNameID();
        if (nameId == null
                || nameId.getValue() == null
                || !subject.getSubjectConfirmations().isEmpty()) {
            throw new Refusal(ErrorCode.REQUEST_UNSUPPORTED, "a Subject that holds only a NameID", "another");
        }
        return Optional.of(nameId);
    }

    /** The policy's format, else that of the Subject, which the answer must match. */
    private static String nameIdFormat(AuthnRequest request, Optional<NameID> subject, SamlParty requester) {
        Optional<NameIDPolicy> policy = Optional.ofNullable(request.getNameIDPolicy());
        String entityId = requester.asSp().entityId();
        String qualifier = policy.map(NameIDPolicy::getSPNameQualifier).orElse(entityId);
        if (!qualifier.equals(entityId)) {
            throw new Refusal(ErrorCode.NAME_ID_POLICY_UNSUPPORTED, "the SPNameQualifier " + entityId, qualifier);
        }
        String format = policy.map(NameIDPolicy::getFormat)
                .or(() -> subject.map(nameId -> requireNonNullElse(nameId.getFormat(), NameIDType.UNSPECIFIED)))
                .orElse(NameIDType.PERSISTENT);
        if (!NAME_ID_FORMATS.contains(format)) {
            throw new Refusal(ErrorCode.NAME_ID_POLICY_UNSUPPORTED, "a NameID format among " + NAME_ID_FORMATS, format);
        }
        return format;
    }
}
