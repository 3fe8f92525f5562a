package org.ciconia.registry.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.registry.party.Uploads;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.web.page.Browser;
import org.ciconia.web.settings.Settings;
import org.springframework.web.multipart.MultipartFile;

/** The console's form for a party: what was typed, field by field, so that a refusal loses none of it. */
public record PartyForm(PartyKind kind, Map<Field, String> texts) {
    private static final Set<Field> FIRST = EnumSet.of(
            Field.DISPLAY_NAME,
            Field.PROFILE,
            Field.LEVEL,
            Field.CONTEXTS,
            Field.PRESET,
            Field.ATTRIBUTES,
            Field.ALLOWED_ATTRIBUTES);

    static PartyForm of(Definition definition) {
        return new PartyForm(
                definition.kind(),
                Stream.of(Field.values())
                        .collect(Collectors.toMap(field -> field, field -> String.join("\n", definition.list(field)))));
    }

    static PartyForm sent(PartyKind kind, HttpServletRequest request) {
        return new PartyForm(
                kind,
                Stream.of(Field.values())
                        .collect(Collectors.toMap(field -> field, field -> Browser.field(request, field.key()))));
    }

    public String text(Field field) {
        return texts.getOrDefault(field, "");
    }

    /** @param first whether to return the fields that most parties need, or those under "More settings" */
    public List<Field> fields(boolean first) {
        return Field.optionsOf(kind).stream()
                .filter(field -> (FIRST.contains(field) && (field != Field.PROFILE || kind != PartyKind.IDP)) == first)
                .toList();
    }

    public boolean usesFurtherFields() {
        return fields(false).stream()
                .anyMatch(field -> field != Field.COUNTRY && !text(field).isBlank());
    }

    public static String label(Field field) {
        String words =
                field.option().replace('-', ' ').replaceAll("\\bid\\b", "ID").replace("rsa", "RSA");
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    Definition definition(List<MultipartFile> files, Uploads uploads) {
        Map<String, Object> fields =
                new HashMap<>(Map.of(Field.KIND.key(), kind.key(), Field.NAME.key(), text(Field.NAME)));
        Field.optionsOf(kind)
                .forEach(field -> fields.put(
                        field.key(),
                        field.type() == Field.Type.LIST ? text(field).lines().toList() : text(field)));
        String typed = text(Field.METADATA).strip();
        List<String> sources = new ArrayList<>();
        for (MultipartFile upload : files) {
            if (!upload.isEmpty()) {
                sources.add(uploads.add(new ByteSource(upload.getSize(), upload::getInputStream)));
            }
        }
        Settings.check(sources.isEmpty() || typed.isEmpty(), "Give the metadata as a file or in the box, not both.");
        sources.addAll(WebUrls.looksLikeOne(typed) ? typed.lines().toList() : List.of(typed));
        fields.put(Field.METADATA.key(), sources);
        return Definition.of(fields);
    }
}
