package org.ciconia.mock.wallet;

import java.time.Clock;
import org.ciconia.fetch.Caller;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Limits;
import org.ciconia.mock.citizen.Citizens;
import org.ciconia.web.admission.WaitingRoom;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The mock plays a wallet only if its settings name a country for it. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(TestWallet.SETTING)
class WalletConfiguration {
    @Bean
    TestWallet testWallet(WalletSettings settings, ServerSettings server, Citizens citizens, Clock clock) {
        return new TestWallet(
                server.url(), Country.of(settings.country()), settings.key().toPath(), citizens.all(), clock);
    }

    @Bean
    Caller caller(FetchSettings fetch, Limits limits) {
        return new Caller(fetch.network(), limits.messageBytes());
    }

    @Bean
    NodeCalls nodeCalls(Caller caller, WaitingRoom room) {
        return new NodeCalls(caller, room);
    }
}
