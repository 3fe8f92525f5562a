package org.ciconia.devkit.demo;

import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.Hop;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Walk;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "login", description = "Walks one whole login as a browser would, and prints each hop.")
public final class LoginCommand extends Subcommand.WithJson implements Callable<Integer> {
    @Option(names = "--country", defaultValue = "ES", paramLabel = "CC", description = "The citizen's country.")
    private String country;

    @Option(names = "--ipv6", description = "Use IPv6 only.")
    private boolean ipv6;

    @Option(names = "--ipv4", description = "Use IPv4 only.")
    private boolean ipv4;

    @Option(names = "--level", description = "Sign in to a service that needs low, substantial or high (or 1 to 4).")
    private @Nullable String level;

    @Option(
            names = "--service",
            paramLabel = "ID",
            description = "Sign in to this service of the portal, such as weather.")
    private @Nullable String service;

    @Option(names = "--user", description = "An invented citizen. Without it, the first who reaches the level.")
    private @Nullable String user;

    @Option(names = "--password", description = "Needed only for a citizen whom the mock IdP's page does not list.")
    private @Nullable String password;

    @Option(names = "--idp", paramLabel = "NAME", description = "The IdP to take where the country offers several.")
    private @Nullable String idp;

    @Option(names = "--portal", paramLabel = "URL", description = "A portal other than the running demo's.")
    private @Nullable String portal;

    @Option(names = "--ca", paramLabel = "PEM", description = "Further certificate authorities to trust.")
    private @Nullable Path ca;

    @Override
    public Integer call() {
        LoginChoices choices = choices();
        Family family = family();
        String url = portal == null
                ? demoPortal()
                : WebUrls.parse(portal.replaceFirst("/+$", ""))
                        .orElseThrow(() -> context.wrongUsage("--portal must begin with http:// or https://."))
                        .toString();
        try (Browser browser =
                ca == null ? new Browser(DataFolder.of(context).tlsCertificate()) : new Browser(Pem.certificates(ca))) {
            Walk walk = new Walk(browser, choices, hop -> family);
            Outcome outcome = service == null ? walk.from(url) : walk.toService(url, service);
            context.print(json, outcome, () -> describe(outcome));
            if (idp != null
                    && outcome.hops().stream().noneMatch(hop -> hop.url().endsWith("/login/idp"))) {
                context.progress("Warning: no choice of IdP was offered, so this login may not have gone through " + idp
                        + ". 'ciconia idp list' shows which are enabled, and their levels.");
            }
            return outcome.succeeded() ? 0 : 1;
        }
    }

    private String demoPortal() {
        Layout layout = DataFolder.of(context).requireRunning().layout();
        if (ipv6 && !layout.addresses().contains("::1")) {
            throw new CommandFailure(
                    "the demo listens on IPv4 only, as this machine has no IPv6 loopback address (::1).");
        }
        return layout.url(Server.PORTAL);
    }

    private LoginChoices choices() {
        if (!country.matches("[A-Za-z]{2}")) {
            throw context.wrongUsage("--country must be a two-letter code such as ES, not '" + country + "'.");
        }
        try {
            return new LoginChoices(
                    Country.of(country), level == null ? null : Level.parse(level), user, password, idp);
        } catch (InvalidInput e) {
            throw context.wrongUsage("--level: " + e.getMessage() + ".");
        }
    }

    private Family family() {
        if (ipv6 && ipv4) {
            throw context.wrongUsage("give --ipv6 or --ipv4, not both.");
        }
        return ipv6 ? Family.IPV6 : ipv4 ? Family.IPV4 : Family.EITHER;
    }

    private void describe(Outcome outcome) {
        for (Hop hop : outcome.hops()) {
            context.print(String.format(
                    Locale.ROOT,
                    "%d %7.1f ms  %-9s %-4s %s",
                    hop.status(),
                    hop.millis(),
                    hop.remoteAddress(),
                    hop.method(),
                    hop.url()));
        }
        if (outcome.succeeded() && outcome.level() == null) {
            context.print("\nSigned in, and the service's application has answered.");
            return;
        }
        if (outcome.succeeded()) {
            context.print("\nSigned in at level " + outcome.level() + " over " + outcome.ipVersion() + ".");
            outcome.attributes()
                    .forEach((name, values) -> context.print("  %-16s %s".formatted(name, String.join(", ", values))));
            return;
        }
        context.print("\nNot signed in: " + outcome.message() + " (" + outcome.problem() + ").");
        if (outcome.reference() != null) {
            context.print("For the cause, search "
                    + (portal == null ? context.data().resolve("logs") : "the servers' logs") + " for "
                    + outcome.reference() + ".");
        }
    }
}
