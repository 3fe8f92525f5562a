package org.ciconia.web.page;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Party;
import org.ciconia.web.look.LookSettings;
import org.ciconia.web.settings.AttributeSettings;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.context.MessageSource;

/** What every template may use: the texts in the citizen's language, and this server's name and links. */
public record View(
        MessageSource texts, Locale language, ServerSettings server, LookSettings look, AttributeSettings attributes) {
    public String text(String key, Object... arguments) {
        return texts.getMessage(key, arguments, language);
    }

    public String textOr(String key, String otherKey) {
        String text = texts.getMessage(key, null, null, language);
        return text == null ? text(otherKey) : text;
    }

    /** A name from the settings, unless the operator's texts translate it. */
    public String named(String key, String name) {
        return Objects.requireNonNullElse(texts.getMessage(key, null, null, language), name);
    }

    public String serverName() {
        return named("server." + server.name(), server.displayName());
    }

    public String runBy() {
        return text("footer.run-by", named("run-by", Objects.requireNonNullElse(look.runBy(), serverName())));
    }

    /** In the page's language, if the service's own country has sent that. */
    public String serviceName(Service service) {
        Map<String, String> names = service.names();
        return Stream.of(List.of(language.toLanguageTag(), "en"), names.keySet())
                .flatMap(Collection::stream)
                .filter(names::containsKey)
                .map(names::get)
                .findFirst()
                .orElse(service.name());
    }

    /** A service with its country. */
    public String service(Service service) {
        return serviceName(service) + " (" + country(service.country()) + ")";
    }

    /** The name of a language in that language. */
    public static String languageName(String code) {
        Locale own = Locale.forLanguageTag(code);
        String name = own.getDisplayLanguage(own);
        return name.substring(0, 1).toUpperCase(own) + name.substring(1);
    }

    public String linkIn(String code, String path) {
        return link(WebUrls.withQuery(path, Pages.LANGUAGE + "=" + code));
    }

    /** Only another Ciconia server is told the language. This one has it in a cookie, and a stranger's URL is left as it is. */
    public String keepingLanguage(String url) {
        return url.endsWith(Party.START_AGAIN) ? url + "?" + Pages.LANGUAGE + "=" + language.toLanguageTag() : url;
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
        return attribute.isNational()
                ? attributes.label(attribute, language)
                : text("attribute." + attribute.plain().key());
    }

    /** What is asked, before there is a value to show. */
    public String label(Attribute attribute, Requirements requirements) {
        return attribute.equals(Attribute.AGE_OVER)
                ? text(
                        "age.question",
                        requirements.ageLimits().stream().map(String::valueOf).collect(joining(", ")))
                : label(attribute);
    }

    /** A value as a person would write it. */
    public String value(Attribute attribute, String value) {
        return switch (attribute.form()) {
            case DATE ->
                switch (value.length()) {
                    case 10 ->
                        DateTimeFormatter.ofPattern(text("format.day"), language)
                                .format(LocalDate.parse(value));
                    case 7 ->
                        DateTimeFormatter.ofPattern(text("format.month"), language)
                                .format(YearMonth.parse(value));
                    default -> value;
                };
            case COUNTRY, COUNTRY_PAST_OR_PRESENT -> value.length() == 2 ? country(Country.of(value)) : value;
            case GENDER -> text("gender." + value);
            case MARITAL_STATUS -> text("marital." + value);
            case ADDRESS -> Address.ofValue(value).text();
            case AGE_ANSWER -> text(Ages.isReached(value) ? "age.reached" : "age.under", Ages.threshold(value));
            default -> value;
        };
    }
}
