package org.ciconia.oidc.claims;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.junit.jupiter.api.Test;

class ClaimsTest {

    @Test
    void valuesTakeTheFormsOfOpenIdConnect() {
        Identity identity = new Identity(
                Level.LOW,
                Map.of(
                        Attribute.SURNAME, List.of("Papas", "Παπάς"),
                        Attribute.DATE_OF_BIRTH, List.of("1984-03"),
                        Attribute.GENDER, List.of("Female"),
                        Attribute.NATIONALITY, List.of("EL", "ES"),
                        Attribute.AGE_OVER, List.of(">=18", "<65"),
                        Attribute.EMAIL, List.of("unasked@example.org"),
                        Attribute.ADDRESS,
                                List.of("streetName=Odos\nstreetNumber=7\ntown=Patra\ncountryCodeAddress=EL")));

        assertThat(Claims.of(
                        identity,
                        List.of(
                                "family_name",
                                "name",
                                "birthdate",
                                "gender",
                                "nationalities",
                                "age_over_65",
                                "address")))
                .isEqualTo(Map.of(
                        "family_name",
                        "Papas",
                        "birthdate",
                        "1984",
                        "gender",
                        "female",
                        "nationalities",
                        List.of("GR", "ES"),
                        "age_over_65",
                        false,
                        "address",
                        Map.of(
                                "formatted",
                                "Odos 7, Patra, EL",
                                "street_address",
                                "Odos 7",
                                "locality",
                                "Patra",
                                "country",
                                "GR")));
    }
}
