package org.ciconia.web.login;

import java.time.Clock;
import org.ciconia.web.settings.LimitSettings;
import org.ciconia.web.store.Writes;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Makes a server's {@link LoginStore} for its own kind of state. */
@Component
public record Logins(JdbcClient db, Writes writes, JsonMapper json, Clock clock, LimitSettings limits) {
    public <S> LoginStore<S> of(Class<S> stateType) {
        return new LoginStore<>(db, writes, json, clock, limits.loginLifetime(), stateType);
    }
}
