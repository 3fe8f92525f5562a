package org.ciconia.portal.service;

import java.util.List;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.web.page.View;

/** A service that the portal offers, and what it needs to know of a citizen. */
public record PortalService(Service service, String description, Requirements requirements) {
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
        return identity.level().meets(requirements.level())
                && identity.attributes().keySet().containsAll(requirements.required())
                && (!requirements.required().contains(Attribute.AGE_OVER)
                        || ageAnswers(identity).size()
                                == requirements.ageLimits().size());
    }

    /** The session may have been opened for another service, which asked for more. */
    public Identity view(Identity identity) {
        return identity.with(Attribute.AGE_OVER, ageAnswers(identity)).only(requirements.all());
    }

    private List<String> ageAnswers(Identity identity) {
        return identity.attributes().getOrDefault(Attribute.AGE_OVER, List.of()).stream()
                .filter(answer -> requirements.ageLimits().contains(Ages.threshold(answer)))
                .toList();
    }
}
