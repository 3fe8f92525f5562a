package org.ciconia.portal;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.portal.service.Application;
import org.ciconia.portal.service.PortalService;
import org.ciconia.web.settings.KeySettings;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

@ConfigurationProperties("ciconia")
record PortalSettings(
        String country,
        @DefaultValue KeySettings keys,
        @DefaultValue("30m") Duration sessionLifetime,
        @DefaultValue List<ServiceSettings> services,
        @DefaultValue List<Map<String, Object>> parties,
        boolean allowTestIdps,
        @DefaultValue FetchSettings fetch,
        @DefaultValue Map<String, String> oidc) {
    PortalSettings {
        country = Settings.country(country, "ciconia.country").code();
        if (!oidc.isEmpty()) {
            LoggerFactory.getLogger(PortalSettings.class).warn("ciconia.oidc has no effect: the portal has no console");
        }
    }

    Definition node() {
        List<Definition> enabled = Definition.declaredIn(parties).stream()
                .filter(Definition::enabled)
                .toList();
        Settings.check(
                enabled.size() == 1 && enabled.get(0).kind() != PartyKind.SP,
                "ciconia.parties must name exactly one node, of kind idp");
        Settings.check(
                enabled.get(0).protocol() == Protocol.SAML,
                "The portal speaks only SAML, so its node cannot have the profile "
                        + enabled.get(0).protocol().key());
        return enabled.get(0);
    }

    Country home() {
        return new Country(country);
    }

    record ServiceSettings(
            String id,
            String name,
            @DefaultValue("") String description,
            String level,
            @DefaultValue List<String> required,
            @DefaultValue List<String> optional,
            @DefaultValue List<Integer> ageOver,
            @Nullable String url,
            @Nullable String publicUrl,
            @DefaultValue("25s") Duration timeout,
            @DefaultValue("64") int requests) {
        ServiceSettings {
            Settings.name(id, "The id of a service");
            Settings.required(name, "The name of service " + id);
            Settings.required(level, "The level of service " + id);
        }

        /** The identifier is always required, because the portal needs to know who has signed in. */
        PortalService offeredIn(Country country, Vocabulary vocabulary, ServerSettings portal) {
            Requirements requirements = new Requirements(
                    Assurance.atLeast(Settings.read(level, Level::parse, "The level of service " + id)),
                    attributes(required, vocabulary),
                    attributes(optional, vocabulary),
                    ageOver);
            Settings.check(
                    requirements.all().contains(Attribute.AGE_OVER) != ageOver.isEmpty() && Ages.areLimits(ageOver),
                    "Service " + id
                            + ": isAgeOver goes together with age-over, a list of one to four ages of at most 120");
            requirements
                    .all()
                    .forEach(attribute -> Settings.check(
                            attribute.storkUri().isPresent(),
                            "Service " + id + ": the portal speaks STORK, which has no " + attribute.key()));
            return new PortalService(
                    new Service(id, name, country),
                    description,
                    requirements.requiring(Attribute.IDENTIFIER),
                    application(portal));
        }

        private @Nullable Application application(ServerSettings portal) {
            if (url == null) {
                Settings.check(publicUrl == null, "Service " + id + ": public-url needs a url");
                return null;
            }
            Settings.check(timeout.toSeconds() > 0, "Service " + id + ": timeout needs a unit, as in 25s");
            Settings.check(requests > 1 && requests <= 2048, "Service " + id + ": requests must be from 2 to 2048");
            return new Application(
                    base(url, "url"), publicUrl == null ? null : ownOrigin(publicUrl, portal), timeout, requests);
        }

        /** Browsers do not keep cookies apart by port, so another port of the portal's host would protect nothing. */
        private URI ownOrigin(String text, ServerSettings portal) {
            URI origin = base(text, "public-url");
            String scheme = portal.publicUrl().getScheme();
            Settings.check(
                    origin.getScheme().equals(scheme)
                            && origin.getRawPath().isEmpty()
                            && !origin.getHost()
                                    .equalsIgnoreCase(portal.publicUrl().getHost()),
                    "Service " + id + ": public-url must be " + scheme
                            + ":// and a host name other than the portal's, with no path");
            return origin;
        }

        private URI base(String text, String setting) {
            return WebUrls.parse(text.strip().replaceFirst("/+$", ""))
                    .filter(uri ->
                            uri.getRawQuery() == null && uri.getRawFragment() == null && uri.getRawUserInfo() == null)
                    .orElseThrow(() -> new InvalidInput("Service " + id + ": " + setting
                            + " must begin with http:// or https://, and have no query or password"));
        }

        private List<Attribute> attributes(List<String> keys, Vocabulary vocabulary) {
            return keys.stream()
                    .map(key -> Settings.read(key, vocabulary::parse, "Service " + id))
                    .toList();
        }
    }
}
