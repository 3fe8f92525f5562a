package org.ciconia.registry.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
import org.ciconia.registry.party.Registration;
import org.ciconia.registry.party.Uploads;
import org.ciconia.registry.protocol.Protocols;
import org.ciconia.web.page.Browser;
import org.ciconia.web.settings.Settings;

/**
 * The console's form for a party: what was typed, field by field, so that a refusal loses none of it.
 *
 * @param texts by each field's key. A list has one value on each line.
 */
public record PartyForm(PartyKind kind, Protocol protocol, Map<String, String> texts) {
    private static final Set<Field> FIRST = EnumSet.of(
            Field.DISPLAY_NAME,
            Field.PROFILE,
            Field.CLIENT_ID,
            Field.CLIENT_SECRET,
            Field.LEVEL,
            Field.CONTEXTS,
            Field.PRESET,
            Field.ATTRIBUTES,
            Field.ALLOWED_ATTRIBUTES);

    static PartyForm empty(PartyKind kind, Protocol protocol) {
        return new PartyForm(kind, protocol, Map.of());
    }

    static PartyForm of(Registration party) {
        return of(party, true);
    }

    static PartyForm of(Registration party, boolean forAdmin) {
        Definition shown = party.definition().withSecretsHidden();
        List<String> metadata = party.description()
                .ownDocument(forAdmin)
                .filter(document -> party.urls().isEmpty())
                .map(document -> List.of(document.toPrettyString()))
                .orElse(party.urls());
        return empty(shown.kind(), shown.protocol()).filled(shown.with(Field.METADATA, metadata)::list);
    }

    PartyForm filledFrom(HttpServletRequest request) {
        return filled(field -> field.listsAttributes()
                ? List.of(requireNonNullElse(request.getParameterValues(field.key()), new String[0]))
                : List.of(Browser.field(request, field.key())));
    }

    /** As it may be kept, and shown again. */
    PartyForm withoutSecrets(Protocols protocols) {
        return filled(field -> {
            String text = text(field);
            if (field == Field.METADATA || field == Field.SIGNER || field == Field.HOME_URL) {
                return List.of(new String(protocols.withoutSecrets(text.getBytes(UTF_8)), UTF_8));
            }
            boolean typedSecret = field.isSecret() && !text.isEmpty() && !text.equals(Definition.HIDDEN);
            return List.of(typedSecret ? protocols.of(protocol).sealed(text, text(Field.METADATA)) : text);
        });
    }

    private PartyForm filled(Function<Field, List<String>> values) {
        return new PartyForm(
                kind,
                protocol,
                allFields()
                        .collect(Collectors.toMap(
                                Field::key,
                                field -> String.join("\n", values.apply(field))
                                        .replace("\r\n", "\n")
                                        .strip())));
    }

    private Stream<Field> allFields() {
        return Stream.concat(Stream.of(Field.NAME, Field.METADATA), options());
    }

    /** A protocol with one profile leaves nothing to choose, and a client's identifiers are always pairwise. */
    private Stream<Field> options() {
        return Field.optionsOf(kind, protocol).stream()
                .filter(field -> protocol == Protocol.SAML || (field != Field.PROFILE && field != Field.IDENTIFIER));
    }

    public String metadataLabel() {
        return switch (protocol) {
            case SAML -> "Metadata";
            case OIDC -> kind == PartyKind.IDP ? "Issuer URL" : "Metadata";
            case WALLET -> "Scheme document";
        };
    }

    public String metadataHint() {
        return switch (protocol) {
            case WALLET ->
                "Its JSON, with an id and its issuers, each with an id, anchors and perhaps an identifier. Or give its URL: a change there then waits for your consent.";
            case SAML -> "Paste the XML, or give its URL to have it kept current.";
            case OIDC ->
                kind == PartyKind.IDP
                        ? "Its discovery document is fetched from there, and kept current. You may also paste that document."
                        : "The client's JSON, with client_id, redirect_uris, and one of jwks, jwks_uri and client_secret. Only a hash of the secret is kept.";
        };
    }

    PartyForm named(String name) {
        return filled(field -> List.of(field == Field.NAME ? name : text(field)));
    }

    /** Takes these fields from the other form. */
    PartyForm with(List<Field> fields, PartyForm other) {
        return filled(field -> List.of((fields.contains(field) ? other : this).text(field)));
    }

    List<Field> changesSince(PartyForm other) {
        return allFields()
                .filter(field -> !text(field).equals(other.text(field)))
                .toList();
    }

    public String text(Field field) {
        return texts.getOrDefault(field.key(), "");
    }

    public List<String> lines(Field field) {
        return text(field).lines().toList();
    }

    /** The ticked ones come first and as they are written, so that saving the form does not rewrite the list. */
    public List<String> boxes(Field field, List<String> offered) {
        List<String> ticked = lines(field);
        return Stream.concat(
                        ticked.stream(),
                        offered.stream().filter(name -> ticked.stream().noneMatch(name::equalsIgnoreCase)))
                .toList();
    }

    /** @param first whether to return the fields that most parties need, or those under "More settings" */
    public List<Field> fields(boolean first) {
        return options()
                .filter(field -> (FIRST.contains(field) && (field != Field.PROFILE || kind != PartyKind.IDP)) == first)
                .toList();
    }

    public boolean usesFurtherFields() {
        return fields(false).stream()
                .anyMatch(field -> field != Field.COUNTRY && !text(field).isBlank());
    }

    public static String label(Field field) {
        String words = field.option()
                .replace('-', ' ')
                .replaceAll("\\bid\\b", "ID")
                .replace("rsa", "RSA")
                .replace("qr", "QR code");
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    Definition definition(List<ByteSource> files, Uploads uploads) {
        Map<String, Object> fields = new HashMap<>(Map.of(Field.KIND.key(), kind.key()));
        allFields()
                .forEach(
                        field -> fields.put(field.key(), field.type() == Field.Type.LIST ? lines(field) : text(field)));
        if (protocol != Protocol.SAML) {
            fields.put(Field.PROFILE.key(), protocol.key());
        }
        String typed = text(Field.METADATA);
        Settings.check(files.isEmpty() || typed.isEmpty(), "Give the metadata as a file or in the box, not both.");
        if (!files.isEmpty()) {
            fields.put(Field.METADATA.key(), files.stream().map(uploads::add).toList());
        } else if (!typed.isEmpty() && !WebUrls.looksLikeOne(typed)) {
            fields.put(Field.METADATA.key(), typed);
        }
        return Definition.of(fields);
    }
}
