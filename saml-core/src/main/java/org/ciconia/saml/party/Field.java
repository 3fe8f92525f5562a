package org.ciconia.saml.party;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.InvalidInput;

/** What can be said about a party. Settings, YAML files, the command, the API and the console all go by this list. */
public enum Field {
    NAME(Type.TEXT, "idp sp peer", "Lower-case letters, digits and dashes."),
    KIND(
            Type.TEXT,
            "idp sp peer",
            "We ask an idp, an sp asks us, and a peer is another country's node.",
            "idp",
            "sp",
            "peer"),
    ENABLED(Type.FLAG, "idp sp peer", "Whether citizens can reach it."),
    METADATA(
            Type.LIST,
            "idp sp peer",
            "One document for each role, or one for both: XML, its base64, or a URL that is fetched again by itself."),
    ENTITY_ID(Type.TEXT, "idp sp peer", "The entity to pick from an aggregate."),
    MOVED_FROM(
            Type.TEXT,
            "idp",
            "Its entity ID until now, to confirm that new metadata is of the same IdP and its citizens keep their identifiers."),
    SIGNER(Type.TEXT, "idp sp peer", "The certificate, as PEM, that must have signed the metadata."),
    DISPLAY_NAME(Type.TEXT, "idp sp peer", "Its name on citizens' pages."),
    COUNTRY(Type.TEXT, "idp sp peer", "A two-letter code. The default is ours, or a peer's NodeCountry."),
    PROFILE(
            Type.TEXT,
            "idp sp peer",
            "Its dialect. The default is saml, or eidas for a peer.",
            "saml",
            "stork",
            "eidas"),
    LEVEL(
            Type.TEXT,
            "idp sp peer",
            "The highest level that its answers count for (default low), or that a service provider may ask for (default high).",
            "minimal",
            "low",
            "substantial",
            "high"),
    LEAST_LEVEL(
            Type.TEXT,
            "sp",
            "The lowest level that it gets, whatever it asks for.",
            "minimal",
            "low",
            "substantial",
            "high"),
    NON_NOTIFIED(Type.LIST, "idp peer", "The URIs of other levels that its answers count for."),
    CONTEXTS(Type.LIST, "idp", "Its authentication contexts, each as URI=LEVEL."),
    PRESET(Type.TEXT, "idp sp", "A ready-made map of attribute names.", "ldap", "microsoft", "spid", "eidas"),
    ATTRIBUTES(
            Type.LIST,
            "idp sp",
            "Its attribute names, each as THEIRS=OURS. A date may add its form, as in dob=dateOfBirth:dd/MM/yyyy. A service whose metadata requests no attributes gets these."),
    SUBJECT(
            Type.TEXT,
            "idp",
            "The attribute that names a citizen for good. The default is NameID. Changing it changes every identifier."),
    BINDING(Type.TEXT, "idp", "How our request travels. The default is redirect where offered.", "redirect", "post"),
    NAME_ID_FORMAT(
            Type.TEXT,
            "idp sp",
            "For an IdP, the NameIDPolicy of our request (default persistent). For a service, the format that it gets whatever it asks for.",
            "persistent",
            "transient",
            "unspecified",
            "email",
            "none"),
    REQUEST_CONTEXT(
            Type.TEXT,
            "idp",
            "How our request names the level. The default is minimum, or none with the preset microsoft.",
            "minimum",
            "exact",
            "none"),
    ATTRIBUTE_INDEX(Type.NUMBER, "idp", "The AttributeConsumingServiceIndex of our request."),
    FORCE_AUTHN(
            Type.FLAG,
            "idp",
            "Makes the citizen sign in anew each time, so that signing out means it. The default is true."),
    ALLOWED_ATTRIBUTES(
            Type.LIST, "sp", "The attributes that it may ask for beside the identifier. The default is all."),
    REQUIRED_ATTRIBUTES(Type.LIST, "sp", "Those of its optional attributes without which it gets no login."),
    IDENTIFIER(
            Type.TEXT,
            "sp",
            "Whether it shares its identifiers with the country's other services. A new private service gets pairwise ones. Changing it changes every identifier.",
            "shared",
            "pairwise"),
    REPRESENTATIVES(Type.FLAG, "sp", "It can tell someone who acts for another person from that person."),
    HOME_URL(
            Type.TEXT,
            "sp peer",
            "Where a citizen starts again after a login has broken off. The default is the root of its consumer URL."),
    SECTOR(Type.TEXT, "sp", "What eIDAS countries are told of it. The default is public.", "public", "private"),
    SIGNS(
            Type.TEXT,
            "idp peer",
            "What it must sign. The default is response.",
            "response",
            "assertion",
            "both",
            "either"),
    ALGORITHMS(
            Type.LIST,
            "idp sp peer",
            "Signature algorithms such as rsa-sha256, rsa-pss-sha512 or ecdsa-sha384, in order of preference. The default is its profile's."),
    LEAST_RSA_BITS(Type.NUMBER, "idp sp peer", "The shortest RSA key. The default is its profile's."),
    ALLOW_UNENCRYPTED(Type.FLAG, "idp", "Accepts assertions in clear."),
    ALLOW_CBC(Type.FLAG, "sp", "Encrypts its assertions with AES-CBC, if its metadata lists nothing better."),
    ALLOW_PKCS1_CERTIFICATES(
            Type.FLAG,
            "peer",
            "Accepts a metadata chain signed with RSA PKCS#1, such as SHA256withRSA, which eIDAS forbids."),
    ALLOW_UNSIGNED_METADATA(
            Type.FLAG, "peer", "Accepts unsigned metadata from a file, as a middleware service hands it over."),
    ALLOW_UNSIGNED(
            Type.FLAG, "sp", "Accepts unsigned requests. Answers still go only to the consumers in its metadata.");

    public enum Type {
        TEXT,
        LIST,
        NUMBER,
        FLAG
    }

    private final Type type;
    private final String kinds;
    private final String help;
    private final String choices;

    Field(Type type, String kinds, String help, String... choices) {
        this.type = type;
        this.kinds = kinds;
        this.help = help;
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
        return help;
    }

    /** Empty if any text will do. */
    public List<String> choices() {
        return type == Type.FLAG
                ? List.of("true", "false")
                : choices.isEmpty() ? List.of() : List.of(choices.split(" "));
    }

    public boolean appliesTo(PartyKind kind) {
        return List.of(kinds.split(" ")).contains(kind.key());
    }

    /** In its one spelling. */
    String normalise(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        String value = switch (type) {
            case FLAG ->
                Map.of("yes", "true", "on", "true", "no", "false", "off", "false")
                        .getOrDefault(lower, lower);
            default ->
                this == LEVEL || this == LEAST_LEVEL ? Level.parse(text).key() : choices.isEmpty() ? text : lower;
        };
        if (!choices().isEmpty() && !choices().contains(value)) {
            throw new InvalidInput("'" + text + "' is not one of " + String.join(", ", choices()));
        }
        if (type == Type.NUMBER && !value.matches("\\d{1,5}")) {
            throw new InvalidInput("'" + text + "' is not a whole number");
        }
        return value;
    }
}
