package org.ciconia.portal.login;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.portal.service.PortalService;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;

/**
 * Tells a citizen who is signed in why a service asks them to sign in again.
 *
 * @param lacking what the service needs, and no login at its level has brought
 */
public record StepUpPage(Optional<String> path, PortalService offer, Level held, List<Attribute> lacking, String token)
        implements Page {

    @Override
    public String name() {
        return "stepup";
    }

    @Override
    public String title(View view) {
        return view.text("stepup.title", offer.name(view));
    }
}
