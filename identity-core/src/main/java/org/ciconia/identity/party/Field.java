package org.ciconia.identity.party;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.InvalidInput;

/** The names and syntax of a party's settings, for YAML, the command, the API and the console. Each protocol gives them their meaning. */
public enum Field {
    NAME(Type.TEXT, "idp sp peer", "idp sp"),
    KIND(Type.TEXT, "idp sp peer", "idp sp", "idp", "sp", "peer"),
    ENABLED(Type.FLAG, "idp sp peer", "idp sp"),
    METADATA(Type.LIST, "idp sp peer", "idp sp"),
    ENTITY_ID(Type.TEXT, "idp sp peer", ""),
    MOVED_FROM(Type.TEXT, "idp", "idp"),
    SIGNER(Type.TEXT, "idp sp peer", ""),
    DISPLAY_NAME(Type.TEXT, "idp sp peer", "idp sp"),
    COUNTRY(Type.TEXT, "idp sp peer", "idp sp"),
    PROFILE(Type.TEXT, "idp sp peer", "idp sp", "saml", "stork", "eidas", "oidc", "wallet"),
    CLIENT_ID(Type.TEXT, "", "idp"),
    CLIENT_SECRET(Type.TEXT, "", "idp"),
    SCOPES(Type.LIST, "", "idp"),
    OWN_CALLBACK(Type.FLAG, "", "idp"),
    QR(Type.FLAG, "", ""),
    REGISTRATION_CERTIFICATE(Type.TEXT, "", ""),
    LEVEL(Type.TEXT, "idp sp peer", "idp sp", "minimal", "low", "substantial", "high"),
    LEAST_LEVEL(Type.TEXT, "sp", "sp", "minimal", "low", "substantial", "high"),
    NON_NOTIFIED(Type.LIST, "idp peer", "idp"),
    CONTEXTS(Type.LIST, "idp", "idp"),
    PRESET(Type.TEXT, "idp sp", "", "ldap", "microsoft", "spid", "eidas"),
    ATTRIBUTES(Type.LIST, "idp sp", "idp"),
    SUBJECT(Type.TEXT, "idp", "idp"),
    BINDING(Type.TEXT, "idp", "", "redirect", "post"),
    NAME_ID_FORMAT(Type.TEXT, "idp sp", "", "persistent", "transient", "unspecified", "email", "none"),
    REQUEST_CONTEXT(Type.TEXT, "idp", "", "minimum", "exact", "none"),
    ATTRIBUTE_INDEX(Type.NUMBER, "idp", ""),
    FORCE_AUTHN(Type.FLAG, "idp", "idp"),
    ALLOWED_ATTRIBUTES(Type.LIST, "sp", "sp"),
    REQUIRED_ATTRIBUTES(Type.LIST, "sp", "sp"),
    IDENTIFIER(Type.TEXT, "sp", "sp", "shared", "pairwise"),
    REPRESENTATIVES(Type.FLAG, "sp", "sp"),
    HOME_URL(Type.TEXT, "sp peer", "sp"),
    SECTOR(Type.TEXT, "sp", "sp", "public", "private"),
    SIGNS(Type.TEXT, "idp peer", "", "response", "assertion", "both", "either"),
    ALGORITHMS(Type.LIST, "idp sp peer", ""),
    LEAST_RSA_BITS(Type.NUMBER, "idp sp peer", ""),
    ALLOW_UNENCRYPTED(Type.FLAG, "idp", ""),
    ALLOW_CBC(Type.FLAG, "sp", ""),
    ALLOW_PKCS1_CERTIFICATES(Type.FLAG, "peer", ""),
    ALLOW_UNSIGNED_METADATA(Type.FLAG, "peer", ""),
    ALLOW_UNSIGNED(Type.FLAG, "sp", "");

    public enum Type {
        TEXT,
        LIST,
        NUMBER,
        FLAG
    }

    /** A wallet scheme is always an IdP. */
    private static final Set<Field> OF_WALLETS = EnumSet.of(
            NAME,
            KIND,
            ENABLED,
            METADATA,
            MOVED_FROM,
            DISPLAY_NAME,
            COUNTRY,
            PROFILE,
            QR,
            REGISTRATION_CERTIFICATE,
            LEVEL,
            NON_NOTIFIED,
            ATTRIBUTES);

    private final Type type;
    private final String samlKinds;
    private final String oidcKinds;
    private final String choices;

    Field(Type type, String samlKinds, String oidcKinds, String... choices) {
        this.type = type;
        this.samlKinds = samlKinds;
        this.oidcKinds = oidcKinds;
        this.choices = String.join(" ", choices);
    }

    /** In any case, with dashes, underscores or neither. */
    public static Field named(String key) {
        return Stream.of(values())
                .filter(field -> field.key().equalsIgnoreCase(key.replaceAll("[-_ ]", "")))
                .findFirst()
                .orElseThrow(() -> new InvalidInput("'" + key + "' is not a setting of a party. These are: "
                        + Stream.of(values()).map(Field::option).collect(Collectors.joining(", "))));
    }

    /** Those that a form or a command offers one by one. */
    public static List<Field> optionsOf(PartyKind kind) {
        return EnumSet.range(ENTITY_ID, ALLOW_UNSIGNED).stream()
                .filter(field -> field.appliesTo(kind))
                .toList();
    }

    public static List<Field> optionsOf(PartyKind kind, Protocol protocol) {
        return optionsOf(kind).stream()
                .filter(field -> field.appliesTo(kind, protocol))
                .toList();
    }

    /** As in YAML and on the command line. */
    public String option() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** As in JSON. */
    public String key() {
        return Pattern.compile("-(.)")
                .matcher(option())
                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    }

    public Type type() {
        return type;
    }

    public String help() {
        return helpTexts().getString(option());
    }

    /** In that protocol's own words, where it has some. */
    public String help(Protocol protocol) {
        String own = option() + "." + protocol.key();
        return helpTexts().containsKey(own) ? helpTexts().getString(own) : help();
    }

    private static ResourceBundle helpTexts() {
        return ResourceBundle.getBundle("org.ciconia.identity.party.help", Locale.ROOT);
    }

    /** Empty if any text will do. */
    public List<String> choices() {
        return type == Type.FLAG
                ? List.of("true", "false")
                : choices.isEmpty() ? List.of() : List.of(choices.split(" "));
    }

    /** Those that suit a party of this protocol. */
    public List<String> choices(Protocol protocol) {
        return choices().stream()
                .filter(choice -> this != PROFILE || Protocol.ofProfile(choice) == protocol)
                .toList();
    }

    /** Whether each of its values is one of our attribute names. */
    public boolean listsAttributes() {
        return this == ALLOWED_ATTRIBUTES || this == REQUIRED_ATTRIBUTES;
    }

    /** Whether it is sealed before it is stored, and never shown. */
    public boolean isSecret() {
        return this == CLIENT_SECRET;
    }

    public boolean appliesTo(PartyKind kind) {
        return Stream.of(Protocol.values()).anyMatch(protocol -> appliesTo(kind, protocol));
    }

    public boolean appliesTo(PartyKind kind, Protocol protocol) {
        String kinds = switch (protocol) {
            case SAML -> samlKinds;
            case OIDC -> oidcKinds;
            case WALLET -> OF_WALLETS.contains(this) ? "idp" : "";
        };
        return List.of(kinds.split(" ")).contains(kind.key());
    }

    /** Checks the syntax of a value, and returns it in the spelling that is stored. */
    String normalise(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        String value = choices().isEmpty() ? text : lower;
        if (type == Type.FLAG) {
            value = Map.of("yes", "true", "on", "true", "no", "false", "off", "false")
                    .getOrDefault(lower, lower);
        } else if (this == LEVEL || this == LEAST_LEVEL) {
            value = Level.parse(text).key();
        }
        if (!choices().isEmpty() && !choices().contains(value)) {
            throw new InvalidInput("'" + text + "' is not one of " + String.join(", ", choices()));
        }
        if (type == Type.NUMBER && !value.matches("\\d{1,5}")) {
            throw new InvalidInput("'" + text + "' is not a whole number");
        }
        return value;
    }
}
