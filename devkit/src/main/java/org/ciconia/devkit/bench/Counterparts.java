package org.ciconia.devkit.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;

/** The service provider and the national IdP around a broker. Both live in this process, and nothing listens at their URLs. */
public record Counterparts(KeyRing sp, KeyRing idp, KeyKind kind) {
    public static final List<Attribute> ATTRIBUTES =
            List.of(Attribute.GIVEN_NAME, Attribute.SURNAME, Attribute.DATE_OF_BIRTH, Attribute.EMAIL);
    public static final Country COUNTRY = new Country("ES");
    public static final Requirements NEED = new Requirements(Level.LOW, ATTRIBUTES, List.of());
    static final Endpoints SP = new Endpoints("https://sp.invalid");
    public static final Endpoints IDP = new Endpoints("https://idp.invalid");
    private static final NodeFacts FACTS = new NodeFacts(COUNTRY, List.of(), null);

    public static Counterparts withNewKeys(KeyKind kind) {
        Function<String, Credential> maker = kind.maker();
        return new Counterparts(
                new KeyRing(List.of(maker.apply("sp")), List.of(maker.apply("sp encryption"))),
                new KeyRing(List.of(maker.apply("idp")), List.of()),
                kind);
    }

    public String spMetadata() {
        Definition requesting = Definition.of(Map.of(
                "kind",
                "idp",
                "attributeIndex",
                0,
                "attributes",
                ATTRIBUTES.stream()
                        .map(attribute -> attribute.eidasUri().orElseThrow() + "=" + attribute.key())
                        .toList()));
        return new String(
                new MetadataWriter(SP, sp, Clock.systemUTC()).nodeAsSp(FACTS, (PlainProfile)
                        SamlSettings.of(requesting).profile()),
                UTF_8);
    }

    public String idpMetadata() {
        return new String(new MetadataWriter(IDP, idp, Clock.systemUTC()).nodeAsIdp(FACTS), UTF_8);
    }

    /** The broker as they see it, from its metadata and these settings. */
    public static SamlParty party(byte[] metadata, Map<String, String> fields) {
        Definition definition = Definition.of(fields).withDefault(Field.COUNTRY, COUNTRY.code());
        return SamlSettings.of(definition).party(definition, new MetadataReader(metadata).entities(), null);
    }

    /** An invented citizen, whose every value follows from their number. */
    public static Identity citizen(int number) {
        return new Identity(
                Level.LOW,
                Map.of(
                        Attribute.GIVEN_NAME,
                        List.of("Inventada"),
                        Attribute.SURNAME,
                        List.of("Castañeda " + number),
                        Attribute.DATE_OF_BIRTH,
                        List.of(LocalDate.of(1950, 1, 1)
                                .plusDays(number % 20_000)
                                .toString()),
                        Attribute.EMAIL,
                        List.of("citizen" + number + "@example.org")));
    }
}
