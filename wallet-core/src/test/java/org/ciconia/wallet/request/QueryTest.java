package org.ciconia.wallet.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.util.Base64URL;
import java.time.Clock;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.wallet.Schemes;
import org.ciconia.wallet.party.WalletScheme;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class QueryTest {
    private static final KeyMaker KEYS = new KeyMaker(Clock.systemUTC());
    private static final Credential ANCHOR = KEYS.authority("Authority");
    private static final WalletScheme SCHEME = Schemes.of(Schemes.issuer("a", ANCHOR, null, "number"));

    @Test
    void holdsOnlyWhatIsRequiredAndTheIssuingCountry() {
        assertThat(sets(Schemes.requiring(Attribute.SURNAME, Attribute.TOWN_OF_BIRTH)))
                .containsExactly("family_name place_of_birth/locality");
        assertThat(first(SCHEME, Schemes.requiring(Attribute.SURNAME)).has("claim_sets"))
                .isFalse();
    }

    @Test
    void asksForTheIdentifyingClaimOnlyIfItIsRequired() {
        assertThat(sets(Schemes.requiring(Attribute.IDENTIFIER))).containsExactly("number");
        assertThat(sets(optionally(Attribute.IDENTIFIER))).containsExactly("");
    }

    @Test
    void optionalClaimsMayBeWithheldInAnyCombination() {
        assertThat(sets(optionally(Attribute.EMAIL, Attribute.GIVEN_NAME, Attribute.TITLE)
                        .requiring(Attribute.SURNAME)))
                .containsExactly(
                        "family_name given_name email", "family_name given_name", "family_name email", "family_name");
    }

    @Test
    void withManyOptionalClaimsEachCanStillBeWithheldAloneAndAllTogether() {
        List<String> sets = sets(Schemes.requiring().with(List.of(), Attribute.STANDARD));
        List<String> fullest = List.of(sets.get(0).split(" "));

        assertThat(sets).hasSizeLessThan(150).endsWith("");
        for (String withheld : List.of("given_name", "family_name", "sex", "email", "phone_number")) {
            assertThat(fullest).contains(withheld);
            assertThat(sets)
                    .contains(
                            withheld,
                            fullest.stream()
                                    .filter(claim -> !claim.equals(withheld))
                                    .collect(Collectors.joining(" ")));
        }
    }

    @Test
    void namesTheUsualMembersOfAClaimAndThenDoesWithoutThem() {
        assertThat(sets(optionally(Attribute.NATIONALITY))).containsExactly("nationalities nationalities/*", "");
        assertThat(sets(Schemes.requiring(Attribute.ADDRESS)))
                .containsExactly(
                        "address address/street_address address/postal_code address/locality address/country",
                        "address");
        assertThat(sets(Schemes.requiring(Attribute.PLACE_OF_BIRTH)))
                .containsExactly(
                        "place_of_birth place_of_birth/locality",
                        "place_of_birth place_of_birth/country",
                        "place_of_birth");
    }

    @Test
    void theDateOfBirthIsTheLastResortForAQuestionAboutAge() {
        assertThat(sets(Schemes.requiring(Attribute.AGE_OVER)))
                .containsExactly("age_equal_or_over/18", "age_in_years", "birthdate");
        assertThat(sets(Schemes.requiring(Attribute.AGE_OVER, Attribute.AGE)))
                .containsExactly("age_in_years", "birthdate");
        assertThat(sets(Schemes.requiring(Attribute.AGE_OVER, Attribute.DATE_OF_BIRTH)))
                .containsExactly("birthdate");
        assertThat(sets(optionally(Attribute.DATE_OF_BIRTH).requiring(Attribute.AGE_OVER)))
                .contains("age_equal_or_over/18");
    }

    @Test
    void whatNoPidCanGiveIsRefusedByName() {
        WalletScheme unnumbered = Schemes.of("DE", Level.SUBSTANTIAL, null, Schemes.issuer("a", ANCHOR, null, null));

        assertThatThrownBy(() -> Query.of(SCHEME, Schemes.requiring(Attribute.FISCAL_NUMBER)))
                .hasMessageStartingWith("attribute-untranslatable")
                .hasMessageEndingWith("fiscalNumber");
        assertThat(Query.obstacle(unnumbered, Schemes.requiring(Attribute.IDENTIFIER))
                        .orElseThrow())
                .hasMessageEndingWith("eIdentifier");
        assertThat(Query.obstacle(unnumbered, Schemes.requiring().at(Assurance.atLeast(Level.HIGH)))
                        .orElseThrow())
                .hasMessageStartingWith("level-unavailable");
        assertThat(Query.canServe(SCHEME, optionally(Attribute.LEGAL_NAME))).isFalse();
        assertThat(Query.canServe(unnumbered, Schemes.requiring(Attribute.AGE_OVER)))
                .isTrue();
    }

    @Test
    void namesTheAnchorsByTheirKeyIdentifiersIfAllHaveOne() {
        byte[] extension = ANCHOR.certificate().getExtensionValue("2.5.29.14");
        WalletScheme mixed = Schemes.of(
                SCHEME.issuers().get(0), Schemes.issuer("b", KEYS.forMetadata("Signer", ANCHOR), null, null));

        JsonNode authorities = first(SCHEME, Schemes.requiring()).at("/trusted_authorities/0");

        assertThat(authorities.path("type").asString()).isEqualTo("aki");
        assertThat(authorities.at("/values/0").asString())
                .isEqualTo(
                        Base64URL.encode(Arrays.copyOfRange(extension, 4, 24)).toString());
        assertThat(first(mixed, Schemes.requiring()).has("trusted_authorities")).isFalse();
    }

    @Test
    void eachIssuerIsAskedForItsOwnIdentifyingClaimAlone() {
        WalletScheme scheme = Schemes.of(
                SCHEME.issuers().get(0),
                Schemes.issuer("b", KEYS.authority("B"), null, null),
                Schemes.issuer("c", KEYS.authority("C"), null, "code"));

        JsonNode query = JsonMapper.shared().valueToTree(Query.of(scheme, Schemes.requiring(Attribute.IDENTIFIER)));

        assertThat(query.path("credentials").valueStream().map(QueryTest::sets))
                .containsExactly(List.of("number"), List.of("code"));
        assertThat(query.path("credential_sets")).hasToString("[{\"options\":[[\"pid\"],[\"pid-2\"]]}]");
    }

    private static Requirements optionally(Attribute... attributes) {
        return Schemes.requiring().with(List.of(), List.of(attributes));
    }

    private static JsonNode first(WalletScheme scheme, Requirements asked) {
        return JsonMapper.shared().valueToTree(Query.of(scheme, asked)).at("/credentials/0");
    }

    private static List<String> sets(Requirements asked) {
        return sets(first(SCHEME, asked));
    }

    /** Each set without the issuing country, which it must hold. */
    private static List<String> sets(JsonNode query) {
        Map<JsonNode, String> paths = new LinkedHashMap<>();
        query.path("claims")
                .forEach(claim -> paths.put(
                        claim.path("id"),
                        claim.path("path")
                                .valueStream()
                                .map(step -> step.isNull() ? "*" : step.asString())
                                .collect(Collectors.joining("/"))));
        List<List<String>> sets = query.has("claim_sets")
                ? query.path("claim_sets")
                        .valueStream()
                        .map(set -> set.valueStream().map(paths::get).toList())
                        .toList()
                : List.of(List.copyOf(paths.values()));
        assertThat(sets).allMatch(set -> set.contains("issuing_country"));
        return sets.stream()
                .map(set -> set.stream()
                        .filter(path -> !path.equals("issuing_country"))
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
