package org.ciconia.portal.service;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.portal.session.Session;
import org.ciconia.web.page.View;
import org.jspecify.annotations.Nullable;

/**
 * A service that the portal offers, and what it needs to know of a citizen.
 *
 * @param application absent if the portal only shows what the service would know
 */
public record PortalService(
        Service service,
        String description,
        Requirements requirements,
        @Nullable Application application) {
    public String path() {
        return "/services/" + service.id();
    }

    public String name(View view) {
        return view.named(nameKey(), service.name());
    }

    public String nameKey() {
        return "service." + service.id() + ".name";
    }

    public String description(View view) {
        return view.named("service." + service.id() + ".description", description);
    }

    /** What this service sees of the newest login that is enough for it. Empty if none is. */
    public Optional<Identity> view(Session session) {
        return session.identities().filter(this::admits).findFirst().map(this::view);
    }

    /** What the newest login at this service's level lacks. */
    public List<Attribute> lacking(Session session) {
        return session.identities()
                .filter(identity -> identity.level().meets(requirements.level()))
                .findFirst()
                .map(this::lacking)
                .orElse(List.of());
    }

    private boolean admits(Identity identity) {
        return identity.level().meets(requirements.level()) && lacking(identity).isEmpty();
    }

    private List<Attribute> lacking(Identity identity) {
        return requirements.required().stream()
                .filter(attribute -> attribute.equals(Attribute.AGE_OVER)
                        ? ageAnswers(identity).size()
                                != requirements.ageLimits().size()
                        : !identity.attributes().containsKey(attribute))
                .toList();
    }

    /** The session may have been opened for another service, which asked for more. */
    private Identity view(Identity identity) {
        return identity.with(Attribute.AGE_OVER, ageAnswers(identity)).only(requirements.all());
    }

    private List<String> ageAnswers(Identity identity) {
        return identity.attributes().getOrDefault(Attribute.AGE_OVER, List.of()).stream()
                .filter(answer -> requirements.ageLimits().contains(Ages.threshold(answer)))
                .toList();
    }
}
