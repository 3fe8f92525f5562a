package org.ciconia.sensors.text;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounds for the routes, the page and the download alike, so that all three show the same number. */
public final class Decimals {
    private Decimals() {}

    public static BigDecimal rounded(double value, int decimals) {
        return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
    }
}
