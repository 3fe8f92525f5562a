package org.ciconia.saml.profile;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** What a plain service provider gets, and under which names: what its metadata requests, or else the list in its settings. */
public record ServiceAttributes(Mapping mapping, List<SpRole.Requested> requested) {
    private static final String BASIC = "urn:oasis:names:tc:SAML:2.0:attrname-format:basic";

    /** @param index the request's AttributeConsumingServiceIndex, if it has one */
    public static ServiceAttributes of(Mapping mapping, SpRole service, @Nullable String index) {
        return new ServiceAttributes(
                mapping,
                service.attributeSets().isEmpty()
                        ? mapping.rules().stream()
                                .map(rule -> unasked(rule.name()))
                                .toList()
                        : service.requested(index));
    }

    public Optional<Attribute> attributeNamed(String name) {
        return ruleFor(name).map(AttributeRule::attribute);
    }

    public Requirements requirements(Assurance assurance) {
        return AuthnRequest.requirements(
                assurance, requested.stream().map(this::asNeeded).toList(), this::attributeNamed);
    }

    /** Whether the value can be said under one of the service's names for it, and under each that it requires. */
    boolean carries(Attribute attribute, String value) {
        Predicate<SpRole.Requested> says = one -> said(one, attribute, value).isPresent();
        List<SpRole.Requested> names = namesOf(attribute);
        return names.stream().anyMatch(says)
                && (attribute.equals(Attribute.AGE_OVER)
                        || names.stream().filter(SpRole.Requested::required).allMatch(says));
    }

    void write(AssertionDraft draft, Attribute attribute, List<String> values) {
        for (SpRole.Requested one : namesOf(attribute)) {
            List<String> said = values.stream()
                    .flatMap(value -> said(one, attribute, value).stream())
                    .toList();
            if (said.isEmpty()) {
                continue;
            }
            Xml element = draft.addAttribute(one.name())
                    .set(
                            "NameFormat",
                            requireNonNullElse(
                                    one.nameFormat(), one.name().contains(":") ? Profile.URI_NAME_FORMAT : BASIC))
                    .set(
                            "FriendlyName",
                            one.friendlyName() == null || attribute.isNamed(one.name())
                                    ? attribute.key()
                                    : one.friendlyName());
            for (String value : said) {
                if (hasStorksForm(one, attribute)) {
                    StorkValues.write(element, attribute, value);
                } else {
                    element.add(Ns.SAML, "AttributeValue", value);
                }
            }
        }
    }

    /** The value as it is written under this name. Values in a RequestedAttribute mean "only these". */
    private Optional<String> said(SpRole.Requested one, Attribute attribute, String value) {
        return (hasStorksForm(one, attribute)
                        ? StorkValues.carried(attribute, value)
                        : ruleOf(one, attribute).write(value).map(text -> EidasValues.encode(attribute, text)))
                .filter(text -> one.values().isEmpty()
                        || attribute.equals(Attribute.AGE_OVER)
                        || one.values().contains(text));
    }

    /** The identifier and a representative come unasked, under the name in the service's settings or else in eIDAS. */
    private List<SpRole.Requested> namesOf(Attribute attribute) {
        Set<String> seen = new HashSet<>();
        List<SpRole.Requested> asked = requested.stream()
                .filter(one -> attributeNamed(one.name()).equals(Optional.of(attribute)) && seen.add(one.name()))
                .toList();
        if (!asked.isEmpty()) {
            return asked;
        }
        return List.of(unasked(mapping.rules().stream()
                .filter(rule -> rule.attribute().equals(attribute))
                .map(AttributeRule::name)
                .findFirst()
                .or(attribute::eidasUri)
                .or(attribute::storkUri)
                .orElseThrow()));
    }

    private boolean hasStorksForm(SpRole.Requested one, Attribute attribute) {
        return attribute.isStorksOwnName(one.name())
                && mapping.ruleFor(one.name()).isEmpty();
    }

    private AttributeRule ruleOf(SpRole.Requested one, Attribute attribute) {
        return ruleFor(one.name()).orElseGet(() -> new AttributeRule(one.name(), attribute, null));
    }

    private Optional<AttributeRule> ruleFor(String name) {
        return mapping.ruleFor(name)
                .or(() -> mapping.vocabulary().named(name).map(attribute -> new AttributeRule(name, attribute, null)))
                .or(() -> Preset.wellKnown(name));
    }

    /** Keeps the age limits, and drops the other value filters, which apply only when the answer is written. */
    private SpRole.Requested asNeeded(SpRole.Requested one) {
        List<String> ages = ruleFor(one.name())
                .filter(rule -> rule.attribute().equals(Attribute.AGE_OVER))
                .map(rule -> rule.ages().isEmpty() ? one.values() : rule.ages())
                .orElse(List.of());
        return new SpRole.Requested(one.name(), one.nameFormat(), one.friendlyName(), one.required(), ages);
    }

    private static SpRole.Requested unasked(String name) {
        return new SpRole.Requested(name, null, null, false, List.of());
    }
}
