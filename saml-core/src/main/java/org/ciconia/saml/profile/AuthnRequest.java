package org.ciconia.saml.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/**
 * A request whose sender is known, for a profile to read. The static methods read and write the parts that all profiles share.
 *
 * @param nameIdFormat the format in the service's settings, or else the one that it asks for, or else its profile's usual one
 */
public record AuthnRequest(Xml xml, Party requester, SpRole sp, String nameIdFormat) {
    private static final int LONGEST_NAME = 128;

    /** A RequestedAuthnContext as it was written. */
    public record RequestedContext(String comparison, List<String> uris) {}

    /**
     * Where and how a request is to be answered. It is stored with the login, by the names of its parts.
     *
     * @param levelAttribute whether the requester wants the level among the attributes
     * @param attributeSet the request's AttributeConsumingServiceIndex
     * @param qualified whether the NameID is to name the requester as its SPNameQualifier
     */
    public record ReplyTo(
            String party,
            String requestId,
            String consumerUrl,
            @Nullable String relayState,
            boolean levelAttribute,
            String nameIdFormat,
            @Nullable String attributeSet,
            @Nullable RequestedContext context,
            boolean oneTimeUse,
            boolean qualified) {}

    public ReplyTo replyTo(String consumerUrl, @Nullable String relayState, boolean levelAttribute) {
        return new ReplyTo(
                requester.name(),
                xml.requireAttribute("ID"),
                consumerUrl,
                relayState,
                levelAttribute,
                nameIdFormat,
                attributeSet(),
                contextIn(xml).orElse(null),
                !xml.inside(Ns.SAML, "Conditions", Ns.SAML, "OneTimeUse").isEmpty(),
                nameIdPolicy(xml, "SPNameQualifier").isPresent());
    }

    @Nullable
    String attributeSet() {
        return SpRole.indexIn(xml, "AttributeConsumingServiceIndex").orElse(null);
    }

    /** Only a peer's word counts for the name of the service, because a peer asks on behalf of others. */
    String providerName() {
        return shortened(xml.attribute("ProviderName")
                .map(DisplayNames::plain)
                .filter(claimed -> !claimed.isEmpty())
                .orElse(requester.displayName()));
    }

    static String shortened(String name) {
        return name.substring(
                0, name.offsetByCodePoints(0, Math.min(LONGEST_NAME, name.codePointCount(0, name.length()))));
    }

    public static Optional<String> nameIdPolicy(Xml authnRequest, String attribute) {
        return authnRequest
                .child(Ns.SAMLP, "NameIDPolicy")
                .flatMap(policy -> policy.attribute(attribute))
                .filter(value -> !value.isEmpty());
    }

    static void askNameId(Xml authnRequest, String format) {
        Xml policy = authnRequest.add(Ns.SAMLP, "NameIDPolicy").set("Format", format);
        // SAML forbids AllowCreate beside a transient format.
        if (!format.equals(NameIds.TRANSIENT)) {
            policy.set("AllowCreate", "true");
        }
    }

    public static Optional<RequestedContext> contextIn(Xml authnRequest) {
        return authnRequest
                .child(Ns.SAMLP, "RequestedAuthnContext")
                .map(context -> new RequestedContext(
                        context.attribute("Comparison").orElse("exact"),
                        context.children().stream().map(Xml::text).toList()));
    }

    static void askContext(Xml authnRequest, Assurance assurance) {
        boolean minimum = assurance.exactly().isEmpty();
        askContext(authnRequest, minimum, minimum ? List.of(assurance.level().uri()) : assurance.exactly());
    }

    static void askContext(Xml authnRequest, boolean minimum, List<String> uris) {
        Xml context =
                authnRequest.add(Ns.SAMLP, "RequestedAuthnContext").set("Comparison", minimum ? "minimum" : "exact");
        uris.forEach(uri -> context.add(Ns.SAML, "AuthnContextClassRef", uri));
    }

    /** What we cannot give as it was asked for is left out only if the requester can do without it. */
    static Requirements requirements(
            Assurance assurance, List<SpRole.Requested> requested, Function<String, Optional<Attribute>> naming) {
        List<Attribute> required = new ArrayList<>();
        List<Attribute> optional = new ArrayList<>();
        List<Integer> ageLimits = new ArrayList<>();
        for (SpRole.Requested one : requested) {
            Optional<Attribute> known = naming.apply(one.name());
            if (known.isEmpty() && one.required()) {
                throw new Refusal(ErrorCode.ATTRIBUTE_UNKNOWN, "required attributes that we know", one.name());
            }
            known.filter(attribute -> !attribute.isOfRepresentative() && asksForAnyValue(one, attribute))
                    .ifPresent(one.required() ? required::add : optional::add);
            known.filter(Attribute.AGE_OVER::equals).ifPresent(attribute -> ageLimits.addAll(ageLimits(one.values())));
        }
        if (!Ages.areLimits(ageLimits)) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "at most four ages of at most 120 in isAgeOver", ageLimits);
        }
        return new Requirements(assurance, required, optional, ageLimits);
    }

    /** Values in a request mean "only these". Sending any other would tell more than was asked. */
    private static boolean asksForAnyValue(SpRole.Requested one, Attribute attribute) {
        boolean any = one.values().isEmpty() || attribute.equals(Attribute.AGE_OVER);
        if (!any && one.required()) {
            throw new Refusal(
                    ErrorCode.REQUEST_UNSUPPORTED,
                    "a RequestedAttribute without an AttributeValue",
                    "one with values, for " + one.name());
        }
        return any;
    }

    private static List<Integer> ageLimits(List<String> values) {
        if (values.isEmpty() || !values.stream().allMatch(Form.AGE::accepts)) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "an age as the value of isAgeOver", values);
        }
        return values.stream().map(Integer::valueOf).toList();
    }
}
