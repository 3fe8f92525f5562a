package org.ciconia.node.consent;

import java.util.Comparator;
import java.util.List;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;
import org.ciconia.web.page.Page;

/**
 * After signing in: the values themselves, before they leave the country.
 *
 * @param choosing whether optional ones can be unticked here
 */
public record ValueConsentPage(
        String handle,
        Service service,
        Identity identity,
        Need need,
        boolean choosing,
        List<Attribute> unticked,
        String sealed)
        implements Page {
    @Override
    public String name() {
        return "values";
    }

    public List<Attribute> held(boolean required) {
        return identity.attributes().keySet().stream()
                .filter(attribute ->
                        !attribute.isOfRepresentative() && need.required().contains(attribute) == required)
                .sorted(Comparator.comparing(Attribute.IDENTIFIER::equals))
                .toList();
    }

    /** Empty for someone who acts for themselves. */
    public List<Attribute> representative() {
        return identity.attributes().keySet().stream()
                .filter(Attribute::isOfRepresentative)
                .sorted(Comparator.comparing(Attribute::isIdentifier))
                .toList();
    }
}
