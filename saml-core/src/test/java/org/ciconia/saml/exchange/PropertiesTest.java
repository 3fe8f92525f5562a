package org.ciconia.saml.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Demands;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Sector;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.StorkProfile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded, so a failure names the seed that repeats it. */
class PropertiesTest {
    private static final int SEEDS = 100;
    private static final LocalDate TODAY = LocalDate.of(2030, 6, 15);
    private static final List<Profile> PROFILES =
            Stream.of("stork", "eidas", "saml").map(Profile::named).toList();

    /** Plain SAML names its attributes in metadata, so there only the level travels. */
    @ParameterizedTest
    @ValueSource(strings = {"stork", "eidas", "saml"})
    void aRequestReadsBackAsItWasWritten(String name) {
        Pair pair = new Pair(Profile.named(name), Level.HIGH);
        for (int seed = 0; seed < SEEDS; seed++) {
            Invented invented = new Invented(new Random(seed));
            Need need = Translation.toward(pair.party(), invented.need(Profile.named(name)));
            Service service = new Service(
                    "id",
                    "Δήμος <&> " + seed,
                    new Country("ES"),
                    invented.oneOf(List.of(Sector.values())),
                    "urn:service");

            LoginRequest read = pair.send(new LoginRequest(service, need, new Country("EL")))
                    .read()
                    .withDemands(Demands.NONE);

            switch (name) {
                case "saml" ->
                    assertThat(read.need().level())
                            .as("seed %d", seed)
                            .isEqualTo(need.level() == Level.MINIMAL ? Level.LOW : need.level());
                case "stork" ->
                    assertThat(read)
                            .as("seed %d", seed)
                            .isEqualTo(new LoginRequest(
                                    new Service("other", service.name(), service.country()), need, new Country("EL")));
                default ->
                    assertThat(read)
                            .as("seed %d", seed)
                            .isEqualTo(new LoginRequest(
                                    new Service(
                                            "other",
                                            service.name(),
                                            service.country(),
                                            service.sector(),
                                            "urn:service"),
                                    need,
                                    null));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stork", "eidas", "saml"})
    void anIdentityReadsBackAsItWasWritten(String name) {
        Profile profile = Profile.named(name);
        Pair pair = new Pair(profile, Level.HIGH);
        Set<Attribute> seen = new java.util.TreeSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            Invented invented = new Invented(new Random(seed));
            Need need = name.equals("eidas")
                    ? Translation.toward(pair.party(), invented.need(profile))
                    : invented.need(profile);
            Identity identity = Translation.back(profile, need, invented.identity(need.level()), TODAY);

            Identity read = pair.answer(need, identity);

            assertThat(read.attributes()).as("seed %d", seed).isEqualTo(identity.attributes());
            assertThat(read.level()).as("seed %d", seed).isEqualTo(identity.level());
            seen.addAll(read.attributes().keySet());
        }
        assertThat(seen)
                .containsExactlyElementsOf(Attribute.STANDARD.stream()
                        .filter(attribute -> profile.nameOf(attribute).isPresent())
                        .toList());
    }

    @Test
    void noTranslationRaisesALevel() {
        int passed = 0;
        for (int seed = 0; seed < 5 * SEEDS; seed++) {
            Invented invented = new Invented(new Random(seed));
            Level reached = invented.level();
            Level registered = invented.level();
            Pair responder = new Pair(invented.oneOf(PROFILES), registered);
            Need need = new Need(invented.assurance(), List.of(Attribute.SURNAME), List.of(), List.of());
            Need asked = Translation.toward(responder.party(), need);
            // The responder says what it reached, even if that is less than it was asked for.
            Identity claimed = invented.identity(reached).only(asked.all());
            Identity told;
            try {
                told = Translation.back(invented.oneOf(PROFILES), need, responder.answer(asked, claimed), TODAY);
            } catch (Refusal refusal) {
                assertThat(refusal.problem()).as("seed %d", seed).isEqualTo(Problem.LEVEL_TOO_LOW);
                continue;
            }
            assertThat(told.level())
                    .as("seed %d", seed)
                    .isLessThanOrEqualTo(reached)
                    .isLessThanOrEqualTo(registered)
                    .isGreaterThanOrEqualTo(need.level());
            passed++;
        }
        assertThat(passed).isBetween(SEEDS, 4 * SEEDS);
    }

    @ParameterizedTest
    @CsvSource({"2012-06-15, 18", "2012-06-16, 17", "2012-05, 18", "2012-06, 17", "2012, 17", "2011, 18"})
    void anAgeIsNeverOverstated(String born, int age) {
        Need need = new Need(
                Assurance.atLeast(Level.LOW), List.of(Attribute.AGE, Attribute.AGE_OVER), List.of(), List.of(18));

        Identity told = Translation.back(
                new StorkProfile(),
                need,
                new Identity(Level.LOW, Map.of(Attribute.DATE_OF_BIRTH, List.of(born))),
                TODAY);

        assertThat(told.attributes())
                .isEqualTo(Map.of(
                        Attribute.AGE,
                        List.of(String.valueOf(age)),
                        Attribute.AGE_OVER,
                        List.of(age == 18 ? ">=18" : "<18")));
    }
}
