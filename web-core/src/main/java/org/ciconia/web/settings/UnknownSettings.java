package org.ciconia.web.settings;

import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.properties.BoundConfigurationProperties;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.stereotype.Component;

/** Stops the start at a name in a settings file that nothing read: a misspelt "required" would drop a check. */
@Component
record UnknownSettings(ConfigurableEnvironment environment, BoundConfigurationProperties bound)
        implements SmartInitializingSingleton {
    @Override
    public void afterSingletonsInstantiated() {
        Set<String> known =
                bound.getAll().keySet().stream().map(UnknownSettings::plain).collect(Collectors.toSet());
        for (var source : environment.getPropertySources()) {
            if (source instanceof OriginTrackedMapPropertySource file) {
                for (String name : file.getPropertyNames()) {
                    // Parties have a check of their own, which every way of adding one shares.
                    boolean ours = name.startsWith("ciconia.")
                            && !name.startsWith("ciconia.parties[")
                            && !"".equals(file.getProperty(name));
                    Settings.check(
                            !ours || known.contains(plain(ConfigurationPropertyName.adapt(name, '.'))),
                            name + " is not a setting, at " + file.getOrigin(name));
                }
            }
        }
    }

    /** Drops dashes and list positions, because another property source may have replaced a whole list. */
    private static String plain(ConfigurationPropertyName name) {
        return name.toString().replaceAll("\\[\\d+]|-", "");
    }
}
