package org.ciconia.oidc.claims;

import java.util.List;
import org.ciconia.identity.model.Vocabulary;
import org.jspecify.annotations.Nullable;

/** One provider's own names for attributes and levels. The standard claims and eIDAS's levels are understood without it. */
public record ClaimMapping(
        List<String> contexts, List<String> rules, @Nullable String subject, Vocabulary vocabulary) {

    /**
     * @param contexts each as {@code ACR=LEVEL}
     * @param attributes each as {@code CLAIM=OURS} or {@code CLAIM=OURS:FORM}
     * @param subject the claim that names a citizen for good; absent for {@code sub}
     */
    public static ClaimMapping parse(
            List<String> contexts, List<String> attributes, @Nullable String subject, Vocabulary vocabulary) {
        return new ClaimMapping(contexts, attributes, subject, vocabulary);
    }
}
