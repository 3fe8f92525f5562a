package org.ciconia.saml.exchange;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.ciconia.saml.model.Address;
import org.ciconia.saml.model.Ages;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.StorkProfile;

/**
 * Between what a requester needs and what another party can be asked. What a profile cannot say is left out if it is
 * optional, and a named failure if it is required.
 */
public final class Translation {
    private Translation() {}

    /** What to ask of the responder. */
    public static Need toward(Party responder, Need need) {
        List<Attribute> required = need.required().stream()
                .map(attribute -> askedAs(attribute, responder)
                        .orElseThrow(() -> untranslatable(attribute, responder.name() + " cannot be asked for")))
                .toList();
        List<Attribute> optional = need.optional().stream()
                .flatMap(attribute -> askedAs(attribute, responder).stream())
                .toList();
        Need translated = need.with(required, optional);
        return responder.profile() instanceof EidasProfile ? inEidasForm(translated) : translated;
    }

    /** What to tell the requester: only what it asked for, worked out where need be, as far as its profile can say it. */
    public static Identity back(Party requester, ReplyTo replyTo, Need need, Identity answered, LocalDate today) {
        Profile profile = requester.profile();
        return back(
                        profile.name(),
                        (attribute, value) -> profile.carried(attribute, value, requester, replyTo),
                        Representation.added(need, requester, answered),
                        answered,
                        today)
                .changing(authentication ->
                        authentication.passedOnTo(requester.asSp().entityId()));
    }

    static Identity back(Profile requester, Need need, Identity answered, LocalDate today) {
        return back(requester.name(), requester::carried, need, answered, today);
    }

    private static Identity back(
            String profile,
            BiFunction<Attribute, String, Optional<String>> carrying,
            Need need,
            Identity answered,
            LocalDate today) {
        Identity told = IdentityChecks.requireLevel(answered, need).only(List.of());
        for (Attribute attribute : need.all()) {
            List<String> held =
                    answered.attributes().getOrDefault(attribute, derived(attribute, answered, need, today));
            List<String> carried = held.stream()
                    .flatMap(value -> carrying.apply(attribute, value).stream())
                    .toList();
            if (carried.isEmpty() && !held.isEmpty() && need.required().contains(attribute)) {
                throw untranslatable(attribute, profile + " cannot say this citizen's");
            }
            told = told.with(attribute, carried);
        }
        IdentityChecks.requireAttributes(told, need);
        return told;
    }

    /** A STORK peer works out derived attributes itself, so their source stays in its country. */
    private static Optional<Attribute> askedAs(Attribute attribute, Party responder) {
        Profile profile = responder.profile();
        return Optional.of(
                        profile instanceof StorkProfile
                                ? attribute
                                : attribute.source().orElse(attribute))
                .filter(asked -> profile.nameOf(asked).isPresent())
                .filter(asked ->
                        !(profile instanceof EidasProfile) || responder.asIdp().supports(asked));
    }

    /** One kind of person, with its whole minimum data set, at level low or above. */
    private static Need inEidasForm(Need need) {
        boolean legal = need.isAboutLegalPerson();
        need.required().stream()
                .filter(attribute -> !attribute.isNational() && attribute.isLegal() != legal)
                .findFirst()
                .ifPresent(other -> {
                    throw untranslatable(other, "one eIDAS request cannot ask about a natural person and for");
                });
        Assurance asked = need.assurance();
        List<String> exactly = asked.exactly().stream()
                .map(uri ->
                        Level.ofUri(uri).map(level -> atLeastLow(level).uri()).orElse(uri))
                .distinct()
                .toList();
        return new Need(
                exactly.isEmpty() ? Assurance.atLeast(atLeastLow(asked.level())) : Assurance.oneOf(exactly),
                Stream.concat(EidasProfile.minimumDataSet(legal).stream(), need.required().stream())
                        .toList(),
                need.optional().stream()
                        .filter(attribute -> attribute.isNational() || attribute.isLegal() == legal)
                        .toList(),
                List.of());
    }

    private static Level atLeastLow(Level level) {
        return level.meets(Level.LOW) ? level : Level.LOW;
    }

    private static List<String> derived(Attribute attribute, Identity identity, Need need, LocalDate today) {
        return attribute
                .source()
                .flatMap(identity::first)
                .map(source -> switch (attribute.form()) {
                    case AGE -> List.of(String.valueOf(Ages.on(today, source)));
                    case AGE_ANSWER ->
                        need.ageLimits().stream()
                                .map(limit -> Ages.answer(limit, Ages.on(today, source) >= limit))
                                .toList();
                    default -> List.of(Address.ofValue(source).text());
                })
                .orElse(List.of());
    }

    private static Refusal untranslatable(Attribute attribute, String because) {
        return new Refusal(
                Problem.ATTRIBUTE_UNTRANSLATABLE,
                "required attributes that both sides can express",
                "one that they cannot: " + because + " " + attribute.key());
    }
}
