package org.ciconia.oidc.claims;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.util.JSONObjectUtils;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.Vocabulary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimMappingTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
 | {'birthdate': '1984'} | dateOfBirth | [1984]
 | {'birthdate': '0000-03-29'} | dateOfBirth | []
 | {'birthdate': ''} | dateOfBirth | []
 | {'gender': 'female'} | gender | [Female]
 | {'gender': 'other'} | gender | [Unspecified]
sex=gender | {'sex': 1} | gender | [Male]
 | {'nationalities': ['gr', 'ES', null]} | nationalityCode | [EL, ES]
 | {'phone_number': '+34 (0) 600-000'} | phoneNumber | [+34600000]
 | {'email': 'a@example.org', 'email_verified': true} | eMail | [a@example.org]
 | {'email': 'a@example.org', 'email_verified': false} | eMail | []
 | {'family_name': null} | surname | []
sn=surname | {'family_name': 'Peña'} | surname | []
family_name=birthName | {'family_name': 'Peña'} | surname | []
a.b=surname | {'a': {'b': 'Peña'}} | surname | [Peña]
a.b=surname | {'a': 'Peña'} | surname | []
https://example.org/n.last=surname | {'https://example.org/n': {'last': 'Peña'}} | surname | [Peña]
born=dateOfBirth:yyyyMMdd | {'born': '19840329'} | dateOfBirth | [1984-03-29]
""")
    void claimsBecomeAttributes(String rule, String json, String key, String expected) throws ParseException {
        Attribute attribute = Vocabulary.STANDARD.parse(key);
        assertThat(read(rule, json, List.of(attribute), List.of()).getOrDefault(attribute, List.of()))
                .hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
{'family_name': 7} | surname | family_name as a string, got a number
{'family_name': true} | surname | family_name as a string, got a boolean
{'family_name': [['Peña']]} | surname | family_name as a string, got an array
{'birthdate': ['1984', '1985']} | dateOfBirth | one dateOfBirth, got 2
{'birthdate': '1984-02-30'} | dateOfBirth | a well-formed dateOfBirth, got another form
{'address': 'Calle Peña'} | canonicalResidenceAddress | address as an object, got a string
{'address': {'postal_code': 5001}} | canonicalResidenceAddress | address.postal_code as a string, got a number
{'address': {'formatted': 'Calle Peña'}} | canonicalResidenceAddress | the parts of address, got only its formatted text
""")
    void anUnreadableClaimIsRefusedByNameUnlessItIsOptional(String json, String key, String message)
            throws ParseException {
        List<Attribute> asked = List.of(Vocabulary.STANDARD.parse(key));
        assertThatThrownBy(() -> read(null, json, asked, List.of()))
                .hasMessage("attribute-invalid: expected " + message);
        assertThat(read(null, json, List.of(), asked)).isEmpty();
    }

    @Test
    void anAddressKeepsItsPartsAndGetsACountryCode() throws ParseException {
        assertThat(read(
                        null,
                        "{'address': {'street_address': 'Odos 1\\nB', 'locality': 'Patra', 'postal_code': '26500', 'country': 'Greece'}}",
                        List.of(Attribute.TEXT_ADDRESS),
                        List.of()))
                .isEqualTo(Map.of(
                        Attribute.ADDRESS,
                        List.of("streetName=Odos 1 B\ntown=Patra\ncountryCodeAddress=EL\npostalCode=26500")));
    }

    @Test
    void onlyWhatWasAskedForIsReadButARepresentativeAlwaysIs() throws ParseException {
        assertThat(read(
                        "agent.id=representativeEIdentifier",
                        "{'given_name': 7, 'birthdate': '1984', 'eIdentifier': 'ES/DE/1', 'agent': {'id': 'irene'}}",
                        List.of(Attribute.IDENTIFIER, Attribute.AGE),
                        List.of()))
                .isEqualTo(Map.of(
                        Attribute.DATE_OF_BIRTH,
                        List.of("1984"),
                        Attribute.IDENTIFIER.ofRepresentative(),
                        List.of("irene")));
    }

    @Test
    void aRuleThatCannotWorkIsRefused() {
        assertThatThrownBy(() -> ClaimMapping.parse(List.of("1=low", "1=high"), List.of(), null, Vocabulary.STANDARD))
                .hasMessage("1 is mapped twice");
        assertThatThrownBy(() -> ClaimMapping.parse(List.of(), List.of("sub=eIdentifier"), null, Vocabulary.STANDARD))
                .hasMessageContaining("works out eIdentifier itself");
    }

    private static Map<Attribute, List<String>> read(
            String rule, String json, List<Attribute> required, List<Attribute> optional) throws ParseException {
        return ClaimMapping.parse(List.of(), Stream.ofNullable(rule).toList(), null, Vocabulary.STANDARD)
                .attributesIn(
                        new ClaimValues(JSONObjectUtils.parse(json.replace('\'', '"'))),
                        new LoginRequest.Requirements(Level.LOW, required, optional));
    }
}
