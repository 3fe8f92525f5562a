package org.ciconia.identity.model;

import java.util.Locale;
import java.util.regex.Pattern;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** A two-letter country code as eIDAS writes it: ISO 3166, but EL for Greece. */
public record Country(String code) {
    private static final Pattern TWO_CAPITALS = Pattern.compile("[A-Z]{2}");

    public Country {
        if (!TWO_CAPITALS.matcher(code).matches()) {
            throw new Refusal(ErrorCode.COUNTRY_UNKNOWN, "a two-letter country code", code);
        }
    }

    /** Reads a code as people and older peers write it. */
    public static Country of(String text) {
        return new Country(eidasCode(text.strip().toUpperCase(Locale.ROOT)));
    }

    public static String eidasCode(String code) {
        return code.equals("GR") ? "EL" : code;
    }

    public static String isoCode(String code) {
        return code.equals("EL") ? "GR" : code;
    }

    public String isoCode() {
        return isoCode(code);
    }

    public String nameIn(Locale language) {
        return new Locale.Builder().setRegion(isoCode()).build().getDisplayCountry(language);
    }

    @Override
    public String toString() {
        return code;
    }
}
