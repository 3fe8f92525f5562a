package org.ciconia.sensors;

import java.time.Clock;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.PropertySource;

/** The server that stores the devices' readings and shows them. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@PropertySource("classpath:sensors-defaults.properties")
public class SensorsApplication {
    public static void main(String[] args) {
        run(args);
    }

    public static ConfigurableApplicationContext run(String... args) {
        SpringApplication spring = new SpringApplication(SensorsApplication.class);
        spring.setBannerMode(Banner.Mode.OFF);
        return spring.run(args);
    }

    @Bean
    @ConditionalOnMissingBean
    Clock clock() {
        return Clock.systemUTC();
    }
}
