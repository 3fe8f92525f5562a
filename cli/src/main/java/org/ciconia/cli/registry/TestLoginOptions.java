package org.ciconia.cli.registry;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.ciconia.command.Context;
import org.ciconia.command.Waiting;
import org.ciconia.command.node.AdminClient;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.browser.Walk;
import org.ciconia.identity.model.Country;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Who walks a test login: the administrator in a browser, or this command. */
final class TestLoginOptions {
    static final String OPEN_THIS = "Open this within 15 minutes, and sign in. It works once.\n";
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    @Option(names = "--level", description = "The level to ask for. The default is its highest.")
    private @Nullable String level;

    @Option(names = "--wait", description = "Wait for that login, and print the report here too.")
    private boolean waits;

    @Option(
            names = "--user",
            description = "Walk the login without a browser, where a form takes a username and a password.")
    private @Nullable String user;

    @Option(names = "--password", description = "Of a test account. Not needed at the mock IdP.")
    private @Nullable String password;

    String query() {
        return level == null ? "" : "?level=" + AdminClient.escaped(level);
    }

    /** Returns the report of the test login, or nothing if the operator only wanted the link. */
    Optional<JsonNode> reportOf(JsonNode link, AdminClient admin, List<X509Certificate> authorities, Context context) {
        String url = link.path("url").asString();
        String path = "/api/tests/" + link.path("id").asString();
        if (user != null) {
            try (Browser browser = new Browser(authorities)) {
                new Walk(browser, new LoginChoices(new Country("EU"), null, user, password), hop -> Family.EITHER)
                        .until("[data-test-passed]", Visit.get(url));
            }
        } else if (waits) {
            context.progress(OPEN_THIS + url);
            Waiting.until(() -> hasEnded(admin, path), PATIENCE);
        } else {
            return Optional.empty();
        }
        return Optional.of(admin.call("GET", path));
    }

    private static boolean hasEnded(AdminClient admin, String path) {
        try {
            return admin.call("GET", path).has("passed");
        } catch (AdminClient.Refused refused) {
            return !refused.answer().path("error").asString().equals("report-unknown");
        }
    }
}
