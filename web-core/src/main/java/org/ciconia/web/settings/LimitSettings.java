package org.ciconia.web.settings;

import java.time.Duration;
import java.util.stream.Stream;
import org.ciconia.identity.model.Limits;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/** The stated limits. Input past one is refused by name. */
@ConfigurationProperties("ciconia.limits")
public record LimitSettings(
        @DefaultValue("256KB") DataSize message,
        @DefaultValue("64") int xmlDepth,
        @DefaultValue("1024B") DataSize relayState,
        @DefaultValue("60s") Duration clockSkew,
        @DefaultValue("5m") Duration messageLifetime,
        @DefaultValue("30m") Duration loginLifetime,
        @DefaultValue("100000") int logins,
        @DefaultValue("24") int busyRequests) {
    public LimitSettings {
        Settings.check(
                message.toBytes() > 0 && message.toMegabytes() <= 32,
                "ciconia.limits.message must be above 0 and at most 32MB");
        Settings.check(logins > 0 && busyRequests > 0, "ciconia.limits.logins and busy-requests must be above 0");
        Settings.check(
                Stream.of(messageLifetime, loginLifetime).allMatch(time -> time.toSeconds() > 0)
                        && !clockSkew.isNegative(),
                "The times in ciconia.limits need a unit, as in 30m");
        Settings.check(xmlDepth > 0, "ciconia.limits.xml-depth must be above 0");
    }

    public Limits forMessages() {
        return new Limits(
                (int) message.toBytes(),
                xmlDepth,
                (int) relayState.toBytes(),
                clockSkew,
                messageLifetime,
                loginLifetime);
    }

    /** Room for the largest message in base64, with its percent escapes. */
    public int formBytes() {
        return 2 * (int) message.toBytes();
    }
}
