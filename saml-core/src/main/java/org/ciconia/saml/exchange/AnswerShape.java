package org.ciconia.saml.exchange;

import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.profile.AuthnContexts;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/**
 * What a request demands of its answer.
 *
 * @param attributeSet its AttributeConsumingServiceIndex
 * @param subjectHash of the identifier that it names. A node stores no identifier, so only this is kept.
 * @param qualified whether the NameID is to name the requester as its SPNameQualifier
 */
public record AnswerShape(
        @Nullable String attributeSet,
        AuthnContexts.@Nullable Requested contexts,
        @Nullable String subjectHash,
        boolean oneTimeUse,
        boolean qualified) {
    static final AnswerShape ANY = new AnswerShape(null, null, null, false, false);

    static AnswerShape of(Xml request) {
        return new AnswerShape(
                attributeSetIn(request),
                AuthnContexts.requestedIn(request).orElse(null),
                request.child(Ns.SAML, "Subject")
                        .flatMap(subject -> subject.childText(Ns.SAML, "NameID"))
                        .map(name -> hash(request.requireAttribute("ID"), name))
                        .orElse(null),
                !request.inside(Ns.SAML, "Conditions", Ns.SAML, "OneTimeUse").isEmpty(),
                NameIds.asked(request, "SPNameQualifier").isPresent());
    }

    public static @Nullable String attributeSetIn(Xml request) {
        return SpRole.indexIn(request, "AttributeConsumingServiceIndex").orElse(null);
    }

    /** The request's ID makes the hash of one person differ from login to login. */
    static String hash(String requestId, String identifier) {
        return Crypto.sha256Hex(requestId.length() + ":" + requestId + identifier);
    }
}
