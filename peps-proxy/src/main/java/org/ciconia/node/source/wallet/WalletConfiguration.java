package org.ciconia.node.source.wallet;

import java.time.Clock;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.model.Limits;
import org.ciconia.wallet.request.RequestObjects;
import org.ciconia.wallet.response.ResponseValidator;
import org.ciconia.wallet.status.StatusLists;
import org.ciconia.web.admission.WaitingRoom;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import({RequestObjects.class, ResponseValidator.class})
class WalletConfiguration {

    @Bean
    StatusLists statusLists(FetchSettings fetch, Clock clock, Limits limits, WaitingRoom room) {
        return new StatusLists(fetch.network(), clock, limits, room::waitFor);
    }
}
