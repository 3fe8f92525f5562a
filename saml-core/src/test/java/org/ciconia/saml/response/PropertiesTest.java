package org.ciconia.saml.response;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Demands;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Sector;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.StorkProfile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests with random input. A failure names the seed that repeats it. */
class PropertiesTest {
    private static final int SEEDS = 100;
    private static final LocalDate TODAY = LocalDate.of(2030, 6, 15);
    private static final List<Profile> PROFILES =
            Stream.of("stork", "eidas", "saml").map(Profile::named).toList();

    /** Plain SAML names its attributes in metadata, so there only the level travels. */
    @ParameterizedTest
    @ValueSource(strings = {"stork", "eidas", "saml"})
    void aRequestReadsBackAsItWasWritten(String name) {
        ProfileRoundTrip pair = new ProfileRoundTrip(Profile.named(name), Level.HIGH);
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomIdentities invented = new RandomIdentities(new Random(seed));
            Requirements requirements = pair.party().askable(invented.requirements(Profile.named(name)));
            Service service = new Service(
                    "id",
                    "Δήμος <&> " + seed,
                    new Country("ES"),
                    invented.oneOf(List.of(Sector.values())),
                    "urn:service");

            LoginRequest read = pair.send(new LoginRequest(service, requirements, new Country("EL")))
                    .content()
                    .get()
                    .withDemands(Demands.NONE);

            switch (name) {
                case "saml" ->
                    assertThat(read.requirements().level())
                            .as("seed %d", seed)
                            .isEqualTo(requirements.level() == Level.MINIMAL ? Level.LOW : requirements.level());
                case "stork" ->
                    assertThat(read)
                            .as("seed %d", seed)
                            .isEqualTo(new LoginRequest(
                                    new Service("other", service.name(), service.country()),
                                    requirements,
                                    new Country("EL")));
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
                                    requirements,
                                    null));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stork", "eidas", "saml"})
    void anIdentityReadsBackAsItWasWritten(String name) {
        Profile profile = Profile.named(name);
        ProfileRoundTrip pair = new ProfileRoundTrip(profile, Level.HIGH);
        Set<Attribute> seen = new java.util.TreeSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomIdentities invented = new RandomIdentities(new Random(seed));
            Requirements requirements = name.equals("stork")
                    ? invented.requirements(profile)
                    : pair.party().askable(invented.requirements(profile));
            Identity identity = pair.release(requirements, invented.identity(requirements.level()), TODAY);

            Identity read = pair.answer(requirements, identity);

            assertThat(read.attributes()).as("seed %d", seed).isEqualTo(identity.attributes());
            assertThat(read.level()).as("seed %d", seed).isEqualTo(identity.level());
            seen.addAll(read.attributes().keySet());
        }
        assertThat(seen)
                .containsExactlyElementsOf(Attribute.STANDARD.stream()
                        .filter(attribute -> profile.nameOf(attribute).isPresent())
                        // A plain IdP is asked for the date of birth and the address, and never for what is derived
                        // from them.
                        .filter(attribute ->
                                !name.equals("saml") || attribute.source().isEmpty())
                        .toList());
    }

    @Test
    void noTranslationRaisesALevel() {
        int passed = 0;
        for (int seed = 0; seed < 5 * SEEDS; seed++) {
            RandomIdentities invented = new RandomIdentities(new Random(seed));
            Level reached = invented.level();
            Level registered = invented.level();
            ProfileRoundTrip responder = new ProfileRoundTrip(invented.oneOf(PROFILES), registered);
            Requirements requirements =
                    new Requirements(invented.assurance(), List.of(Attribute.SURNAME), List.of(), List.of());
            Requirements asked = responder.party().askable(requirements);
            // The responder says what it reached, even if that is less than it was asked for.
            Identity claimed = invented.identity(reached).only(asked.all());
            Identity told;
            try {
                told = new ProfileRoundTrip(invented.oneOf(PROFILES), Level.HIGH)
                        .release(requirements, responder.answer(asked, claimed), TODAY);
            } catch (Refusal refusal) {
                assertThat(refusal.error()).as("seed %d", seed).isEqualTo(ErrorCode.LEVEL_TOO_LOW);
                continue;
            }
            assertThat(told.level())
                    .as("seed %d", seed)
                    .isLessThanOrEqualTo(reached)
                    .isLessThanOrEqualTo(registered)
                    .isGreaterThanOrEqualTo(requirements.level());
            passed++;
        }
        assertThat(passed).isBetween(SEEDS, 4 * SEEDS);
    }

    @ParameterizedTest
    @CsvSource({"2012-06-15, 18", "2012-06-16, 17", "2012-05, 18", "2012-06, 17", "2012, 17", "2011, 18"})
    void anAgeIsNeverOverstated(String born, int age) {
        Requirements requirements = new Requirements(
                Assurance.atLeast(Level.LOW), List.of(Attribute.AGE, Attribute.AGE_OVER), List.of(), List.of(18));

        Identity told = new ProfileRoundTrip(new StorkProfile(), Level.HIGH)
                .release(requirements, new Identity(Level.LOW, Map.of(Attribute.DATE_OF_BIRTH, List.of(born))), TODAY);

        assertThat(told.attributes())
                .isEqualTo(Map.of(
                        Attribute.AGE,
                        List.of(String.valueOf(age)),
                        Attribute.AGE_OVER,
                        List.of(age == 18 ? ">=18" : "<18")));
    }
}
