package org.ciconia.identity.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A postal address, with every part that either profile knows. */
public record Address(Map<Part, String> parts) {
    /** In the order of eIDAS's schema. A name is empty where the profile has no such part. */
    public enum Part {
        PO_BOX("poBox", "", "PoBox"),
        NUMBER("streetNumber", "streetNumber", "LocatorDesignator"),
        APARTMENT("apartmentNumber", "apartmentNumber", ""),
        BUILDING("building", "", "LocatorName"),
        AREA("area", "", "CvaddressArea"),
        STREET("streetName", "streetName", "Thoroughfare"),
        TOWN("town", "town", "PostName"),
        MUNICIPALITY("municipalityCode", "municipalityCode", ""),
        COUNTRY("countryCodeAddress", "countryCodeAddress", "AdminunitFirstline"),
        STATE("state", "state", "AdminunitSecondline"),
        POSTCODE("postalCode", "postalCode", "PostCode");

        private final String key;
        private final String stork;
        private final String eidas;

        Part(String key, String stork, String eidas) {
            this.key = key;
            this.stork = stork;
            this.eidas = eidas;
        }

        public String key() {
            return key;
        }

        public String stork() {
            return stork;
        }

        public String eidas() {
            return eidas;
        }
    }

    public Address {
        Map<Part, String> tidy = new EnumMap<>(Part.class);
        parts.forEach((part, text) ->
                tidy.put(part, text.replaceAll("[\\s\\p{Cc}]+", " ").strip()));
        tidy.values().removeIf(String::isEmpty);
        tidy.computeIfPresent(Part.COUNTRY, (part, code) -> Country.eidasCode(code));
        parts = Collections.unmodifiableMap(tidy);
    }

    /** Builds an address from texts that are keyed by one profile's names for the parts. */
    public static Address of(Function<Part, String> naming, Map<String, String> texts) {
        return new Address(Arrays.stream(Part.values())
                .collect(Collectors.toMap(part -> part, part -> texts.getOrDefault(naming.apply(part), ""))));
    }

    public static Address ofValue(String value) {
        return of(
                Part::key,
                value.lines()
                        .map(line -> line.split("=", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    /** One {@code part=text} on each line. */
    public String value() {
        return parts.entrySet().stream()
                .map(part -> part.getKey().key() + "=" + part.getValue())
                .collect(Collectors.joining("\n"));
    }

    /** The address in one line, as a person would write it. */
    public String text() {
        return Stream.of(
                        List.of(Part.PO_BOX),
                        List.of(Part.BUILDING),
                        List.of(Part.STREET, Part.NUMBER),
                        List.of(Part.APARTMENT),
                        List.of(Part.AREA),
                        List.of(Part.POSTCODE, Part.TOWN),
                        List.of(Part.STATE),
                        List.of(Part.COUNTRY))
                .map(line ->
                        line.stream().filter(parts::containsKey).map(parts::get).collect(Collectors.joining(" ")))
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining(", "));
    }
}
