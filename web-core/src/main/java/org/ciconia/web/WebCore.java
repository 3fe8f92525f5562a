package org.ciconia.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.web.health.DatabaseWatch;
import org.ciconia.web.look.LookSettings;
import org.ciconia.web.settings.AttributeSettings;
import org.ciconia.web.settings.LimitSettings;
import org.ciconia.web.settings.ListenSettings;
import org.ciconia.web.settings.ServerSettings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.MessageSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.ReloadableResourceBundleMessageSource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Imported by each server: listeners, admission, storage, pages and the admin port. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@EnableScheduling
@EnableConfigurationProperties({
    ServerSettings.class,
    ListenSettings.class,
    LimitSettings.class,
    AttributeSettings.class,
    LookSettings.class
})
public class WebCore {
    private static final Logger LOG = LoggerFactory.getLogger(WebCore.class);

    public static ApplicationContext run(Class<?> application, String[] args) throws IOException {
        // The native provider loads while Spring reads its configuration, and is ready before any bean loads a key.
        CompletableFuture<Void> cryptography = CompletableFuture.runAsync(Crypto::start);
        SpringApplication spring = new SpringApplication(application);
        spring.addInitializers(starting -> starting.addBeanFactoryPostProcessor(beans -> cryptography.join()));
        spring.setBannerMode(Banner.Mode.OFF);
        spring.setDefaultProperties(PropertiesLoaderUtils.loadAllProperties("web-core.properties"));

        var context = spring.run(args);
        LOG.info("Cryptography by {}", Crypto.provider());
        return context;
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    PrometheusMeterRegistry metrics() {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new ProcessorMetrics().bindTo(registry);
        new JvmMemoryMetrics().bindTo(registry);
        return registry;
    }

    @Bean
    MessageSource messageSource(LookSettings look) {
        ReloadableResourceBundleMessageSource texts = new ReloadableResourceBundleMessageSource();
        Optional.ofNullable(look.texts()).ifPresent(folder -> texts.addBasenames(folder.toURI() + "texts"));
        texts.addBasenames("classpath:texts", "classpath:web-core-texts");
        texts.setDefaultCharset(UTF_8);
        texts.setFallbackToSystemLocale(false);
        return texts;
    }

    @Bean
    Vocabulary vocabulary(AttributeSettings settings) {
        return settings.vocabulary();
    }

    /** While the database is down, every scheduled task fails every second. Only {@link DatabaseWatch} logs that, once. */
    @Bean
    ThreadPoolTaskSchedulerCustomizer quietDuringOutages() {
        return scheduler -> scheduler.setErrorHandler(thrown -> {
            if (!DatabaseWatch.isOutage(thrown)) {
                LOG.error("A scheduled chore failed", thrown);
            }
        });
    }

    @Bean
    Limits limits(LimitSettings settings) {
        return settings.forMessages();
    }
}
