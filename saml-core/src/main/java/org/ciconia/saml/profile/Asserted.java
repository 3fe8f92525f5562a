package org.ciconia.saml.profile;

import java.util.Optional;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;

/**
 * What an assertion says of a citizen.
 *
 * @param subject the issuer's lasting name for them, if it gave one
 */
public record Asserted(Optional<String> subject, Identity identity) {
    public String requireSubject() {
        return subject.orElseThrow(() -> new Refusal(
                Problem.SUBJECT_UNUSABLE,
                "a lasting NameID, or one value of the attribute named as subject",
                "none, or a transient one"));
    }

    @Override
    public String toString() {
        return identity.toString();
    }
}
