package org.ciconia.registry.party;

import java.util.List;
import java.util.Map;
import org.ciconia.fetch.FetchSettings;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The parties that the operator declares, and how metadata is fetched.
 *
 * @param country the default for each party that is not a peer
 */
@ConfigurationProperties("ciconia")
public record RegistrySettings(
        @DefaultValue List<Map<String, Object>> parties,
        boolean allowTestIdps,
        @DefaultValue("EU") String country,
        @DefaultValue FetchSettings fetch) {}
