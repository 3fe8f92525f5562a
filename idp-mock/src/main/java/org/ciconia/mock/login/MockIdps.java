package org.ciconia.mock.login;

import java.util.List;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;

/** The test IdPs that this server plays. */
public record MockIdps(List<MockIdp> all) {
    MockIdp of(String country) {
        return all.stream()
                .filter(idp -> idp.country().code().equalsIgnoreCase(country))
                .findFirst()
                .orElseThrow(() -> new Refusal(Problem.PAGE_NOT_FOUND, "a country with a mock IdP", country));
    }
}
