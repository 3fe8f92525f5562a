package org.ciconia.oidc.inspect;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

/** Explains an authorization URL, as far as that can be done without knowing its client. */
final class RequestReports {
    private static final String INVALID = "authorization-invalid";

    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    private RequestReports() {}

    static OidcReport of(String url) {
        int query = url.indexOf('?');
        Map<String, String> parameters = new TreeMap<>();
        List<Finding> findings = new ArrayList<>();
        parse(url.substring(query + 1).replaceFirst("#.*", "")).forEach((name, values) -> {
            parameters.put(name, name.equals("client_secret") ? Definition.HIDDEN : values.get(0));
            if (values.size() > 1) {
                findings.add(Finding.error(INVALID, Refusal.oneLine(name) + " is given more than once."));
            }
        });
        faultsIn(parameters).forEach(fault -> findings.add(Finding.error(INVALID, fault)));
        String level = words(parameters, "acr_values").stream()
                .flatMap(acr -> Level.ofUri(acr).stream())
                .min(Comparator.naturalOrder())
                .map(Level::key)
                .orElse(null);
        return new OidcReport.Request(
                "authorization-request",
                parameters.get("client_id"),
                url.substring(0, query),
                level,
                parameters,
                findings);
    }

    private static Stream<String> faultsIn(Map<String, String> parameters) {
        // All else of a pushed request is with the provider.
        if (parameters.getOrDefault("request_uri", "").startsWith("urn:ietf:params:oauth:request_uri:")) {
            return Stream.empty();
        }
        boolean pkce = "S256".equals(parameters.get("code_challenge_method"))
                && parameters.getOrDefault("code_challenge", "").matches("[\\w-]{43}");
        return Stream.of(
                        "code".equals(parameters.get("response_type")) ? "" : "response_type must be code.",
                        words(parameters, "scope").contains("openid") ? "" : "scope must include openid.",
                        parameters.containsKey("redirect_uri") ? "" : "redirect_uri is missing.",
                        pkce
                                ? ""
                                : "PKCE is needed: a code_challenge of 43 characters, with code_challenge_method S256.",
                        parameters.containsKey("request") || parameters.containsKey("request_uri")
                                ? "Ciconia reads no request object. Push the request instead."
                                : "",
                        parameters.containsKey("client_secret")
                                ? "The client's secret is in the URL, where the browser sees it. Change that secret."
                                : "")
                .filter(fault -> !fault.isEmpty());
    }

    private static Map<String, List<String>> parse(String query) {
        // Nimbus would drop such a parameter without a word.
        InvalidInput.unless(
                !BROKEN_ESCAPE.matcher(query).find(), "The URL has a % that two hexadecimal digits do not follow");
        return URLUtils.parseParameters(query);
    }

    private static List<String> words(Map<String, String> parameters, String name) {
        return List.of(parameters.getOrDefault(name, "").split(" "));
    }
}
