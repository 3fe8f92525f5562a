package org.ciconia.saml.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Ages;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;

/** Reads requested attributes into a need, the same way for every profile. */
final class RequestedAttributes {
    private RequestedAttributes() {}

    /** What we cannot give as it was asked for is left out only if the requester can do without it. */
    static Need need(
            Assurance assurance, List<SpRole.Requested> requested, Function<String, Optional<Attribute>> naming) {
        List<Attribute> required = new ArrayList<>();
        List<Attribute> optional = new ArrayList<>();
        List<Integer> ageLimits = new ArrayList<>();
        for (SpRole.Requested one : requested) {
            Optional<Attribute> known = naming.apply(one.name());
            if (known.isEmpty() && one.required()) {
                throw new Refusal(Problem.ATTRIBUTE_UNKNOWN, "required attributes that we know", one.name());
            }
            known.filter(attribute -> !attribute.isOfRepresentative() && asksForAnyValue(one, attribute))
                    .ifPresent(one.required() ? required::add : optional::add);
            known.filter(Attribute.AGE_OVER::equals).ifPresent(attribute -> ageLimits.addAll(ageLimits(one.values())));
        }
        if (!Ages.areLimits(ageLimits)) {
            throw new Refusal(Problem.REQUEST_INVALID, "at most four ages of at most 120 in isAgeOver", ageLimits);
        }
        return new Need(assurance, required, optional, ageLimits);
    }

    /** Values in a request mean "only these". Sending any other would tell more than was asked. */
    private static boolean asksForAnyValue(SpRole.Requested one, Attribute attribute) {
        boolean any = one.values().isEmpty() || attribute.equals(Attribute.AGE_OVER);
        if (!any && one.required()) {
            throw new Refusal(
                    Problem.REQUEST_UNSUPPORTED,
                    "a RequestedAttribute without an AttributeValue",
                    "one with values, for " + one.name());
        }
        return any;
    }

    private static List<Integer> ageLimits(List<String> values) {
        if (values.isEmpty() || !values.stream().allMatch(Form.AGE::accepts)) {
            throw new Refusal(Problem.REQUEST_INVALID, "an age as the value of isAgeOver", values);
        }
        return values.stream().map(Integer::valueOf).toList();
    }
}
