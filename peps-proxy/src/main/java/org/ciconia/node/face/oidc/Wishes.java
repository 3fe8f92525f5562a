package org.ciconia.node.face.oidc;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.claims.Claims;
import org.ciconia.oidc.party.RelyingParty;

/** What a client's scopes, {@code claims} and {@code acr_values} ask for. */
record Wishes(
        RelyingParty client, List<String> scopes, ClaimsRequest claims, List<String> acrValues, Vocabulary vocabulary) {

    /** Every eIDAS login holds what this scope stands for, so it is required. The other scopes are the citizen's choice. */
    private static final String PROFILE = "profile";

    Requirements requirements() {
        List<Integer> ages = claims.all()
                .flatMap(entry -> Claims.ageIn(entry.name()).stream())
                .distinct()
                .toList();
        if (!Ages.areLimits(ages)) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "at most four ages of at most 120", ages);
        }
        Stream<String> essential =
                claims.all().filter(ClaimsRequest.Entry::essential).map(ClaimsRequest.Entry::name);
        Requirements asked = new Requirements(
                assurance(),
                attributes(Stream.concat(claimsOf(scopes.stream().filter(PROFILE::equals)), essential)),
                attributes(Stream.concat(claimsOf(scopes.stream()), claims.all().map(ClaimsRequest.Entry::name))),
                ages);
        return asked.requiring(isAboutCompany(asked) ? Attribute.LEGAL_IDENTIFIER : Attribute.IDENTIFIER);
    }

    /** The citizen can edit the request. So it is the operator's setting that lets sub name a company, and never an optional claim. */
    private boolean isAboutCompany(Requirements asked) {
        return client.policy().release().allowedAttributes().contains(Attribute.LEGAL_IDENTIFIER)
                && asked.required().stream().anyMatch(Attribute::isLegal)
                && asked.isAboutLegalPerson();
    }

    /** Those that we know and that the client may have. OAuth has the others left out, and tells the client what remains. */
    String grantedScope() {
        return String.join(
                " ",
                scopes.stream()
                        .filter(scope -> scope.equals("openid")
                                || claimsOf(Stream.of(scope)).findAny().isPresent())
                        .toList());
    }

    /** A scope's claims go into both the ID token and userinfo. */
    List<String> claimsFor(List<ClaimsRequest.Entry> named) {
        return Stream.concat(claimsOf(scopes.stream()), named.stream().map(ClaimsRequest.Entry::name))
                .filter(claim -> !Claims.sourcesOf(claim, vocabulary).isEmpty())
                .distinct()
                .toList();
    }

    /** An essential acr must be answered with one of its values. Any other list is a minimum, so the true level can be told. */
    private Assurance assurance() {
        Optional<ClaimsRequest.Entry> acr = claims.withValues("acr");
        Optional<Assurance> listed =
                Optional.of(acrValues).filter(values -> !values.isEmpty()).map(Wishes::lowestOf);
        Optional<Assurance> claimed =
                acr.map(entry -> entry.essential() ? Assurance.oneOf(entry.values()) : lowestOf(entry.values()));
        if (claimed.isPresent()) {
            return claimed.get().noLowerThan(listed.map(Assurance::level).orElse(Level.MINIMAL));
        }
        List<String> usual = client.metadata().defaultAcrValues();
        Level least = client.policy().highestLevel().meets(Level.LOW) ? Level.LOW : Level.MINIMAL;
        return listed.orElseGet(() -> usual.isEmpty() ? Assurance.atLeast(least) : lowestOf(usual));
    }

    /** Values that are no eIDAS level count only if there are no others. A mistyped one then finds no IdP, and is refused. */
    private static Assurance lowestOf(List<String> values) {
        return values.stream()
                .flatMap(value -> Level.ofUri(value).stream())
                .min(Comparator.naturalOrder())
                .map(Assurance::atLeast)
                .orElseGet(() -> Assurance.oneOf(values));
    }

    private Stream<String> claimsOf(Stream<String> some) {
        return some.flatMap(scope -> Claims.SCOPES.getOrDefault(scope, List.of()).stream())
                .filter(claim -> Claims.sourcesOf(claim, vocabulary).stream()
                        .allMatch(client.policy().release()::allows));
    }

    private List<Attribute> attributes(Stream<String> names) {
        return names.flatMap(claim -> Claims.sourcesOf(claim, vocabulary).stream())
                .sorted()
                .toList();
    }
}
