package org.ciconia.cli.inspect;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.command.Terminal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** A report in words: what it is, then every fact that it has, then what is wrong. */
final class ReportFormatter {
    private static final Map<String, String> PROFILES =
            Map.of("eidas", "An eIDAS", "stork", "A STORK", "saml", "A SAML 2.0");
    private static final Map<String, String> LABELS = Map.of(
            "id",
            "ID",
            "entityId",
            "Entity ID",
            "idp",
            "As IdP",
            "sp",
            "As service provider",
            "endpoints",
            "Single sign-on",
            "spType",
            "SP type",
            "nameId",
            "NameID",
            "nameIdFormat",
            "NameID format");
    private static final String FINDING = "  {severity}: {message} ({code})\n    Fix: {fix}";
    private static final Set<String> SAID_ELSEWHERE = Set.of("kind", "profile", "findings", "sso");

    /** Their members are a stranger's, and are shown under their own names. */
    private static final Set<String> VERBATIM = Set.of("header", "claims", "parameters", "metadata", "keyBinding");

    private final List<String> lines = new ArrayList<>();

    private ReportFormatter() {}

    static List<String> of(JsonNode report) {
        ReportFormatter formatter = new ReportFormatter();
        formatter.lines.add(headline(report) + "\n");
        formatter.addFacts("", report);
        JsonNode findings = report.path("findings");
        formatter.lines.add(findings.isEmpty() ? "\nNothing was found wrong." : "\nWhat is wrong");
        findings.forEach(finding -> formatter.lines.add(Terminal.fill(FINDING, finding)));
        return formatter.lines;
    }

    private static String headline(JsonNode report) {
        String kind = text(report, "kind");
        return switch (kind) {
            case "metadata" ->
                "SAML metadata of "
                        + (report.path("entities").size() == 1
                                ? "one entity."
                                : report.path("entities").size() + " entities.");
            case "service-list" ->
                "An eIDAS list of where " + report.path("territories").size() + " territories publish their metadata.";
            case "unreadable" -> "This is not a document that can be read.";
            case "jwt" -> "A JWT" + (report.hasNonNull("issuer") ? " from " + text(report, "issuer") : "") + ".";
            case "encrypted-jwt" -> "An encrypted JWT.";
            case "discovery" -> "The discovery document of an OpenID provider.";
            case "client" -> "The metadata of an OpenID Connect client.";
            case "authorization-request" -> "An OpenID Connect authorization request.";
            case "presentation" -> "A wallet's presentation.";
            case "sd-jwt" -> "An SD-JWT without key binding.";
            case "wallet-request" -> "A request to a wallet.";
            case "wallet-scheme" -> "A wallet scheme.";
            default ->
                PROFILES.get(text(report, "profile")) + " " + kind
                        + (report.hasNonNull("issuer") ? " from " + text(report, "issuer") : "") + ".";
        };
    }

    private void addFacts(String indent, JsonNode facts) {
        facts.forEachEntry((name, value) -> {
            boolean absent = value.isNull()
                    || (value.isContainer() && value.valueStream().allMatch(JsonNode::isNull));
            if (absent || SAID_ELSEWHERE.contains(name)) {
                return;
            }
            if (value.isValueNode()) {
                lines.add(indent + label(name) + ": " + Terminal.text(value));
                return;
            }
            lines.add(indent + label(name));
            if (VERBATIM.contains(name)) {
                value.forEachEntry((member, content) -> lines.add(indent + "  "
                        + Terminal.text(StringNode.valueOf(
                                member + ": " + (content.isString() ? content.asString() : content)))));
                return;
            }
            (value.isArray() ? value.valueStream() : Stream.of(value)).forEach(item -> addItem(indent + "  ", item));
        });
    }

    private void addItem(String indent, JsonNode item) {
        if (item.isValueNode()) {
            lines.add(indent + Terminal.text(item));
        } else if (item.has("sha256")) {
            lines.add(indent + Terminal.fill("{subject} ({key}, until {notAfter})", item));
            lines.add(indent + "SHA-256 " + text(item, "sha256"));
        } else if (item.has("verifies")) {
            String verdict = item.path("verifies").asBoolean() ? "Verifies" : "Does not verify";
            boolean keyless = text(item, "against").equals("nothing");
            lines.add(indent
                    + (keyless
                            ? "Not checked: there is no key for it."
                            : verdict + " against " + text(item, "against") + "."));
            lines.add(indent + text(item, "algorithm"));
            Optional.of(item.path("certificate"))
                    .filter(JsonNode::isObject)
                    .ifPresent(certificate -> addItem(indent, certificate));
        } else if (item.has("result")) {
            lines.add(indent + "%-8s".formatted(text(item, "result")) + Terminal.fill("{name}: {actual}", item));
        } else if (item.has("required")) {
            lines.add(indent + attribute(item));
        } else if (item.has("binding")) {
            lines.add(indent + text(item, "binding").replaceFirst(".*:", "") + " " + text(item, "url"));
        } else {
            addFacts(indent, item);
        }
    }

    private static String attribute(JsonNode item) {
        return text(item, "name")
                + (item.path("required").asBoolean() ? ", required" : "")
                + (item.hasNonNull("status") ? " [" + text(item, "status") + "]" : "")
                + listed(" = ", item.path("values"))
                + listed(", read as ", item.path("readAs"));
    }

    private static String listed(String before, JsonNode values) {
        return values.isEmpty()
                ? ""
                : before + values.valueStream().map(Terminal::text).collect(joining(" / "));
    }

    private static String label(String name) {
        String words = name.replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT)
                .replace("url", "URL")
                .replace(" id", " ID");
        return LABELS.getOrDefault(name, words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1));
    }

    private static String text(JsonNode object, String name) {
        return Terminal.text(object.path(name));
    }
}
