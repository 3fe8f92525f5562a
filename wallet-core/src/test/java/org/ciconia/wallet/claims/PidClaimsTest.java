package org.ciconia.wallet.claims;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.wallet.Schemes;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.party.PidIssuer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PidClaimsTest {
    private static final LocalDate TODAY = LocalDate.of(2027, 3, 1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dateOfBirth         | 'birthdate': '1984-00-00'                                  | 1984
            gender              | 'sex': 1                                                   | Male
            gender              | 'sex': 2                                                   | Female
            gender              | 'sex': 5                                                   | Unspecified
            nationalityCode     | 'nationalities': ['GR', 'QU', 'DE']                        | EL;DE
            nationalityCode     | 'nationalities': ['QS']                                    |
            placeOfBirth        | 'place_of_birth': {'country': 'DE', 'locality': 'Ulm'}     | Ulm, DE
            townOfBirth         | 'place_of_birth': {'country': 'DE', 'locality': 'Ulm'}     | Ulm
            countryCodeOfBirth  | 'place_of_birth': {'country': 'GR'}                        | EL
            countryOfResidence  | 'address': {'country': 'AT'}                               | AT
            birthName           | 'birth_family_name': 'Gabler', 'birth_given_name': 'Erika' | Erika Gabler
            birthName           | 'birth_family_name': 'Gabler'                              | Gabler
            inheritedFamilyName | 'birth_family_name': 'Gabler'                              | Gabler
            eMail               | 'email': 'erika@example.org'                               | erika@example.org
            eMail               | 'email': 'no address'                                      |
            phoneNumber         | 'phone_number': '+49 30 1234'                              | +49301234
            fiscalNumber        | 'fiscalNumber': '1'                                        |
            age                 | 'age_in_years': 42                                         | 42
            age                 | 'age_in_years': 42, 'birthdate': '1984-01-26'              | 43
            age                 | 'age_in_years': -1                                         |
            isAgeOver           | 'age_equal_or_over': {'18': false}                         | <18
            isAgeOver           | 'age_equal_or_over': {'18': 'true'}                        |
            isAgeOver           | 'age_equal_or_over': {'16': true}                          |
            isAgeOver           | 'age_in_years': 18                                         | >=18
            isAgeOver           | 'birthdate': '2009-03-01'                                  | >=18
            isAgeOver           | 'birthdate': '2009-03-02'                                  | <18
            isAgeOver           | 'birthdate': '2009'                                        | <18
            """)
    void readsTheRulebooksClaims(String key, String members, String values) {
        Attribute attribute = Vocabulary.STANDARD.parse(key);

        assertThat(read(Schemes.mapping(), members, Schemes.requiring().with(List.of(), List.of(attribute))))
                .isEqualTo(values == null ? Map.of() : Map.of(attribute, List.of(values.split(";"))));
    }

    @Test
    void theAddressAsTextComesFromItsParts() {
        String members = "'address': {'street_address': 'Heidestraße 17', 'postal_code': '51147', 'locality': 'Köln'}";

        String value = read(Schemes.mapping(), members, Schemes.requiring(Attribute.TEXT_ADDRESS))
                .get(Attribute.ADDRESS)
                .get(0);

        assertThat(Address.ofValue(value).text()).isEqualTo("Heidestraße 17, 51147 Köln");
    }

    @Test
    void theOperatorsRulesAddToTheRulebookAndReplaceIt() {
        ClaimMapping own = Schemes.mapping("national.tax_id=fiscalNumber", "born=dateOfBirth:dd.MM.yyyy");
        String members =
                "'national': {'tax_id': '77'}, 'born': '26.01.1984', 'birthdate': '2020-01-01', 'given_name': 'Erika'";

        assertThat(read(own, members, Schemes.requiring(Attribute.FISCAL_NUMBER, Attribute.AGE, Attribute.GIVEN_NAME)))
                .isEqualTo(Map.of(
                        Attribute.FISCAL_NUMBER,
                        List.of("77"),
                        Attribute.AGE,
                        List.of("43"),
                        Attribute.GIVEN_NAME,
                        List.of("Erika")));
    }

    @Test
    void noTwoIssuersAndNumbersGiveTheSameIdentifier() {
        assertThat(PidIdentifiers.in(
                        Map.of("n", "b:c"), new PidIssuer("a", List.of(), null, null, "n"), Schemes.mapping()))
                .isNotEqualTo(PidIdentifiers.in(
                        Map.of("n", "c"), new PidIssuer("a:b", List.of(), null, null, "n"), Schemes.mapping()));
    }

    private static Map<Attribute, List<String>> read(ClaimMapping mapping, String members, Requirements asked) {
        return new PidClaims(mapping)
                .attributesIn(
                        Json.parse("claims", "{" + members.replace('\'', '"') + "}")
                                .members(),
                        asked,
                        TODAY);
    }
}
