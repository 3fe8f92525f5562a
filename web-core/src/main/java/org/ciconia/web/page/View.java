package org.ciconia.web.page;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Level;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.context.MessageSource;

/** What every template may use: the texts in the citizen's language, and this server's name and links. */
public record View(MessageSource texts, Locale language, ServerSettings server) {
    public String text(String key, Object... arguments) {
        return texts.getMessage(key, arguments, language);
    }

    public String textOr(String key, String otherKey) {
        String text = texts.getMessage(key, null, null, language);
        return text == null ? text(otherKey) : text;
    }

    public String link(String path) {
        return server.url() + path;
    }

    public String country(Country country) {
        return country.nameIn(language);
    }

    public String level(Level level) {
        return text("level." + level.key());
    }

    public String label(Attribute attribute) {
        return text("attribute." + attribute.key());
    }

    /** A value as a person would write it. */
    public String value(Attribute attribute, String value) {
        return switch (attribute) {
            case DATE_OF_BIRTH ->
                value.length() == 10
                        ? DateTimeFormatter.ofPattern("d MMMM uuuu", language).format(LocalDate.parse(value))
                        : value;
            case NATIONALITY -> country(Country.of(value));
            case GENDER -> text("gender." + value);
            default -> value;
        };
    }
}
