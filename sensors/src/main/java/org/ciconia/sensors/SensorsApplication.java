package org.ciconia.sensors;

import java.time.Clock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.PropertySource;

/** The server that stores the devices' readings and shows them. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@PropertySource("classpath:sensors-defaults.properties")
public class SensorsApplication {
    public static void main(String[] args) {
        SpringApplication.run(SensorsApplication.class, args);
    }

    @Bean
    @ConditionalOnMissingBean
    Clock clock() {
        return Clock.systemUTC();
    }
}
