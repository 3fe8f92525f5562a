package org.ciconia.portal.service;

import java.util.List;
import org.ciconia.saml.model.Ages;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;
import org.ciconia.web.page.View;

/** A service that the portal offers, and what it needs to know of a citizen. */
public record PortalService(Service service, String description, Need need) {
    public String path() {
        return "/services/" + service.id();
    }

    public String name(View view) {
        return view.named("service." + service.id() + ".name", service.name());
    }

    public String description(View view) {
        return view.named("service." + service.id() + ".description", description);
    }

    public boolean admits(Identity identity) {
        return identity.level().meets(need.level())
                && identity.attributes().keySet().containsAll(need.required())
                && (!need.required().contains(Attribute.AGE_OVER)
                        || ageAnswers(identity).size() == need.ageLimits().size());
    }

    /** The session may have been opened for another service, which asked for more. */
    public Identity view(Identity identity) {
        return identity.with(Attribute.AGE_OVER, ageAnswers(identity)).only(need.all());
    }

    private List<String> ageAnswers(Identity identity) {
        return identity.attributes().getOrDefault(Attribute.AGE_OVER, List.of()).stream()
                .filter(answer -> need.ageLimits().contains(Ages.threshold(answer)))
                .toList();
    }
}
