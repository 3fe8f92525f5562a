package org.ciconia.registry.party;

import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.web.admin.Actor;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.ciconia.web.store.Tickets;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Links that each start one test login, and the reports that those leave. */
@Component
public record TestLinks(Tickets tickets, PartyStore store, ServerSettings server) {
    public static final String PATH = "/test";
    private static final Duration LINK_LIFETIME = Duration.ofMinutes(15);
    public static final Duration REPORT_LIFETIME = Duration.ofDays(30);

    /**
     * @param id names its report
     * @param partyUrl the party's page in the console, to which the report leads back
     */
    public record Order(
            String id,
            String party,
            Level level,
            @Nullable String issuedBy,
            @Nullable String partyUrl) {}

    public record Link(String id, String url) {}

    /**
     * @param level absent for the highest that the party is registered for
     * @param request the administrator's, which shows under which address they reach the console
     */
    public Link issue(String name, @Nullable Level level, Actor actor, HttpServletRequest request) {
        Party party = store.require(name).party();
        Settings.check(
                party.responderId().isPresent(),
                name + " is not a party that we ask, so it cannot be tested this way.");
        Order order = new Order(
                UUID.randomUUID().toString(),
                name,
                Objects.requireNonNullElse(level, party.policy().highestLevel()),
                actor.name(),
                consoleUrl(request) + "/parties/" + name);
        Settings.check(
                party.policy().highestLevel().meets(order.level()),
                name + " is registered only up to level "
                        + party.policy().highestLevel().key() + ".");
        return new Link(order.id(), server.url() + PATH + "?token=" + tickets.issue(order, LINK_LIFETIME));
    }

    /** Behind a proxy, only the browser knows the scheme and the host. */
    private static String consoleUrl(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.ORIGIN))
                .filter(origin -> WebUrls.parse(origin).isPresent())
                .orElseGet(() ->
                        ServletUriComponentsBuilder.fromContextPath(request).toUriString());
    }

    public Optional<Order> redeem(String token) {
        return tickets.take(token, Order.class);
    }

    public void keep(Order order, TestReport report) {
        tickets.put(order.id(), report.withoutValues(), REPORT_LIFETIME);
        tickets.put(keyOf(store.require(order.party())), report.withoutValues(), REPORT_LIFETIME);
    }

    public Optional<TestReport> report(String id) {
        return tickets.find(id, TestReport.class);
    }

    public Optional<TestReport> latestOf(Registration party) {
        return report(keyOf(party));
    }

    /** A report stays valid while the settings and keys are the same, whether or not the party is enabled. */
    private static String keyOf(Registration party) {
        return party.definition().with(Field.ENABLED, List.of()).toMap() + " " + party.entityIds()
                + party.description().fingerprints();
    }
}
