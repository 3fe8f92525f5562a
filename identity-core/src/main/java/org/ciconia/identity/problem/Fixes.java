package org.ciconia.identity.problem;

import java.util.Locale;
import java.util.ResourceBundle;

/** What the operator can do about a finding, by its code. */
public final class Fixes {
    private static final ResourceBundle TEXTS =
            ResourceBundle.getBundle("org.ciconia.identity.problem.fixes", Locale.ROOT);

    private Fixes() {}

    public static String of(String code) {
        return TEXTS.getString(TEXTS.containsKey(code) ? code : "other");
    }
}
