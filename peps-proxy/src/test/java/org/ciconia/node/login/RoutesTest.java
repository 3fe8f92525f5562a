package org.ciconia.node.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.registry.party.Registry;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Nobody is sent to a party whose metadata has expired. */
class RoutesTest {
    private static final Country DE = Country.of("DE");
    private static final Country ES = Country.of("ES");
    private static final Assurance LOW = Assurance.atLeast(Level.LOW);
    private static final Assurance HIGH = Assurance.atLeast(Level.HIGH);

    @BeforeAll
    static void register() {
        TestNode.reset();
        ok(add("idp", "ending", endingIn(1, Partners.idp("urn:ending")), "level", "high"));
        ok(add("idp", "lasting", Partners.idp("urn:lasting"), "level", "low"));
        Federation.add(
                "peer",
                "es",
                List.of(endingIn(3, Federation.SPAIN.idpMetadata()), endingIn(1, Federation.SPAIN.spMetadata())),
                "profile",
                "stork",
                "country",
                "ES",
                "level",
                "high");
    }

    @Test
    void anExpiredIdpIsNeitherOfferedNorAccepted() {
        assertThat(after(0).to(DE, LOW)).map(Party::name).containsExactly("ending", "lasting");

        assertThat(after(2).to(DE, LOW)).map(Party::name).containsExactly("lasting");
        assertBlames("ending", () -> after(2).to(DE, HIGH));
        assertBlames("ending", () -> after(2).requireUsableIdp("ending", LOW));
    }

    @Test
    void aCountryGoesWithTheMetadataByWhichWeAskIt() {
        assertThat(after(2).countries(HIGH)).containsExactly(ES);

        assertThat(after(4).countries(LOW)).containsExactly(DE);
        assertThat(after(4).countriesBelow(HIGH)).isEmpty();
        assertBlames("es", () -> after(4).to(ES, LOW));
    }

    private static void assertBlames(String party, ThrowingCallable routing) {
        assertThatExceptionOfType(Refusal.class).isThrownBy(routing).satisfies(refusal -> {
            assertThat(refusal.error()).isEqualTo(ErrorCode.METADATA_EXPIRED);
            assertThat(refusal.facts().party()).isEqualTo(party);
        });
    }

    private static Routes after(int days) {
        return new Routes(
                DE, TestNode.bean(Registry.class)::parties, Clock.offset(Clock.systemUTC(), Duration.ofDays(days)));
    }

    private static String endingIn(int days, String metadata) {
        return metadata.replaceFirst(
                "entityID=", "validUntil='" + Instant.now().plus(Duration.ofDays(days)) + "' entityID=");
    }
}
