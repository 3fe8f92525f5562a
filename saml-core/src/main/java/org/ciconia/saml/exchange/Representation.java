package org.ciconia.saml.exchange;

import java.util.stream.Stream;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.party.ServiceTerms;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.StorkProfile;

/** Decides whether a requester may get a login made on someone else's behalf, and what it learns of the representative. */
public final class Representation {
    private Representation() {}

    /** The need, with the representative's attributes if the answer has one. */
    static Need added(Need need, Party requester, Identity answered) {
        if (!answered.hasRepresentative()) {
            return need;
        }
        requireUnderstood(need, requester);
        boolean legal =
                answered.first(Attribute.LEGAL_IDENTIFIER.ofRepresentative()).isPresent();
        if (!legal && answered.first(Attribute.IDENTIFIER.ofRepresentative()).isEmpty()) {
            // Left out, the representative would vanish, and the login would read as that of the person represented.
            throw new Refusal(Problem.ATTRIBUTE_MISSING, "the representative's identifier", null);
        }
        // eIDAS demands a whole minimum data set. Any other service gets the date of birth only if it asks for one.
        boolean whole = requester.profile() instanceof EidasProfile;
        Stream<Attribute> told = EidasProfile.minimumDataSet(legal).stream()
                .filter(attribute ->
                        whole || attribute.form() != Form.DATE || need.all().contains(attribute))
                .filter(attribute -> attribute.isIdentifier()
                        || isAllowed(attribute, requester.policy().service()))
                .map(Attribute::ofRepresentative);
        return need.with(Stream.concat(need.required().stream(), told).toList(), need.optional());
    }

    /**
     * A service that overlooks the extra attributes would take the representative for the person represented. That cannot
     * happen with a company, for which someone always acts. An eIDAS peer decides for its own services.
     */
    private static void requireUnderstood(Need need, Party requester) {
        if (requester.profile() instanceof StorkProfile) {
            throw notInStork();
        }
        if (requester.kind() == PartyKind.SP
                && !need.isAboutLegalPerson()
                && !requester.policy().service().representatives()) {
            throw new Refusal(
                    Problem.REPRESENTATION_UNSUPPORTED,
                    "a person acting for themselves, as " + requester.name()
                            + " is not registered with representatives",
                    "a representative");
        }
    }

    public static Refusal notInStork() {
        return new Refusal(
                Problem.REPRESENTATION_UNSUPPORTED,
                "a person acting for themselves, as STORK knows no other",
                "a representative");
    }

    private static boolean isAllowed(Attribute attribute, ServiceTerms terms) {
        return terms.allows(attribute) || terms.allows(attribute.ofRepresentative());
    }
}
