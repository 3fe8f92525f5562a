package org.ciconia.node.source.oidc;

import org.ciconia.fetch.Caller;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.model.Limits;
import org.ciconia.oidc.login.AnswerValidator;
import org.ciconia.oidc.login.AuthorizationRequests;
import org.ciconia.oidc.login.ProviderCalls;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import({ProviderCalls.class, AuthorizationRequests.class, AnswerValidator.class})
class SourceConfiguration {

    @Bean
    Caller caller(FetchSettings fetch, Limits limits) {
        return new Caller(fetch.network(), limits.messageBytes());
    }
}
