package org.ciconia.node.login;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.web.look.LookSettings;
import org.springframework.context.MessageSource;
import org.springframework.stereotype.Component;

/** Names a service in each language. Its registered name always comes first, so that no provider can pose as another. */
@Component
record ServiceTitles(MessageSource texts, LookSettings look) {

    /** A peer's names stay as they are, because its own country has put them together. */
    LoginRequest in(LoginRequest request, Party requester) {
        if (requester.kind() == PartyKind.PEER) {
            return request;
        }
        Map<String, String> chosen = request.service().names();
        Map<String, String> titles = new TreeMap<>();
        String usual = chosen.getOrDefault(
                look.languages().get(0), chosen.values().stream().findFirst().orElse(""));
        for (String language : look.languages()) {
            String provider =
                    texts.getMessage("party." + requester.name(), null, null, Locale.forLanguageTag(language));
            String service = chosen.getOrDefault(language, usual);
            titles.put(
                    language,
                    (provider == null ? requester.displayName() : provider)
                            + (service.isEmpty() ? "" : " – " + service));
        }
        return titles.values().stream().allMatch(requester.displayName()::equals)
                ? request
                : request.withServiceNames(titles);
    }
}
