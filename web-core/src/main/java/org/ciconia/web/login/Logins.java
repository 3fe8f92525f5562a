package org.ciconia.web.login;

import java.time.Clock;
import org.ciconia.web.settings.LimitSettings;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Makes a server's {@link LoginStore} for its own kind of state. */
@Component
public record Logins(JdbcClient db, JsonMapper json, Clock clock, LimitSettings limits) {
    public <S> LoginStore<S> of(Class<S> stateType) {
        return new LoginStore<>(db, json, clock, limits.loginLifetime(), stateType);
    }
}
