package org.ciconia.web.registry;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ciconia.saml.party.Definition;
import org.ciconia.web.settings.Settings;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The parties that the operator declares.
 *
 * @param country the default for each party that is not a peer
 */
@ConfigurationProperties("ciconia")
public record RegistrySettings(
        @DefaultValue List<Map<String, Object>> parties,
        boolean allowTestIdps,
        @DefaultValue("EU") String country) {

    /** Spring gives a list inside a map as a map from its positions. */
    List<Definition> definitions() {
        return IntStream.range(0, parties.size())
                .mapToObj(position -> {
                    Map<String, Object> fields = new LinkedHashMap<>(parties.get(position));
                    fields.replaceAll((key, value) ->
                            value instanceof Map<?, ?> items && items.containsKey("0") ? items.values() : value);
                    return Settings.read(fields, Definition::whole, "ciconia.parties[" + position + "]");
                })
                .toList();
    }
}
