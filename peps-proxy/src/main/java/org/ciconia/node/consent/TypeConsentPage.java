package org.ciconia.node.consent;

import java.util.List;
import java.util.Optional;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;
import org.ciconia.web.page.Page;

/** Before signing in: which kinds of data the service asks for. */
public record TypeConsentPage(
        String handle,
        Optional<String> path,
        Service service,
        Need need,
        List<Attribute> unticked,
        boolean valuesFollow)
        implements Page {
    @Override
    public String name() {
        return "types";
    }
}
