package org.ciconia.saml.response;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.Profile;

/** Makes random requirements and identities. */
record RandomIdentities(Random random) {
    private static final List<String> WORDS =
            List.of("Castañeda", "O'Brien <&>", "\"]]>", "de  la Cruz", "&amp;", "a=b", "Ørsted");
    private static final List<String> OTHER_SCRIPTS = List.of("Παπαδόπουλος", "Иванова", "𠮷田");

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Level level() {
        return oneOf(List.of(Level.values()));
    }

    Assurance assurance() {
        return random.nextBoolean()
                ? Assurance.atLeast(level())
                : Assurance.oneOf(
                        Stream.of(level(), level()).map(Level::uri).distinct().toList());
    }

    Requirements requirements(Profile profile) {
        List<Attribute> known = Attribute.STANDARD.stream()
                .filter(attribute -> profile.nameOf(attribute).isPresent())
                .toList();
        List<Attribute> optional =
                known.stream().filter(attribute -> random.nextInt(3) > 0).toList();
        boolean legal = profile instanceof EidasProfile && random.nextBoolean();
        return new Requirements(
                Assurance.atLeast(level()),
                List.of(legal ? Attribute.LEGAL_IDENTIFIER : Attribute.IDENTIFIER),
                optional,
                optional.contains(Attribute.AGE_OVER) ? List.of(16, 18 + random.nextInt(50)) : List.of());
    }

    /** The identity has every attribute that is not derived from another. */
    Identity identity(Level level) {
        return new Identity(
                level,
                Attribute.STANDARD.stream()
                        .filter(attribute -> attribute.source().isEmpty())
                        .collect(Collectors.toMap(attribute -> attribute, attribute -> values(attribute.form()))));
    }

    private List<String> values(Form form) {
        if (form == Form.NAME && random.nextBoolean()) {
            return List.of(oneOf(WORDS), oneOf(OTHER_SCRIPTS));
        }
        return List.of(
                switch (form) {
                    case IDENTIFIER, LEGAL_IDENTIFIER -> "ES/DE/" + random.nextLong();
                    case DATE ->
                        LocalDate.ofEpochDay(random.nextInt(40_000) - 20_000).toString();
                    case GENDER -> oneOf(List.of("Male", "Female", "Unspecified"));
                    case COUNTRY -> oneOf(List.of("ES", "EL"));
                    case COUNTRY_PAST_OR_PRESENT -> oneOf(List.of("EL", "DDDE"));
                    case EMAIL -> "a+b@example.org";
                    case PHONE -> "+34" + random.nextInt(100, 999_999);
                    case MARITAL_STATUS -> oneOf(List.of("S", "M", "P", "D", "W"));
                    case ADDRESS ->
                        new Address(Map.of(
                                        Address.Part.STREET,
                                        oneOf(WORDS),
                                        Address.Part.TOWN,
                                        oneOf(OTHER_SCRIPTS),
                                        Address.Part.POSTCODE,
                                        "05001",
                                        Address.Part.COUNTRY,
                                        "EL"))
                                .value();
                    default -> oneOf(WORDS);
                });
    }
}
