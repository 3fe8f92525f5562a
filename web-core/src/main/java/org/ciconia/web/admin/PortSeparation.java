package org.ciconia.web.admin;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.ciconia.web.settings.ListenSettings;
import org.springframework.boot.webmvc.actuate.endpoint.web.AbstractWebMvcEndpointHandlerMapping;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpStatusCode;
import org.springframework.util.StreamUtils;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** Keeps each route to its own port. It goes by the handler that was chosen, so no spelling of a path gets round it. */
@Configuration(proxyBeanMethods = false)
class PortSeparation {
    /** As a bean, it also applies to Actuator's endpoints. */
    @Bean
    MappedInterceptor ownPortOnly(ListenSettings listen) {
        return new MappedInterceptor(null, new HandlerInterceptor() {
            @Override
            public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
                    throws Exception {
                Class<?> type = handler instanceof HandlerMethod method ? method.getBeanType() : handler.getClass();
                boolean actuator = type.getNestHost() == AbstractWebMvcEndpointHandlerMapping.class;
                boolean adminRoute = actuator || type.isAnnotationPresent(AdminRoutes.class);
                boolean adminPort = request.getLocalPort() == listen.adminPort();
                if (actuator && adminPort) {
                    // Actuator would parse the body of a GET, and fail on one that is not a JSON object.
                    StreamUtils.drain(request.getInputStream());
                }
                if (adminRoute == adminPort) {
                    return true;
                }
                if (adminPort) {
                    throw notForCitizensPages(request);
                }
                response.sendError(HttpServletResponse.SC_NOT_FOUND);
                return false;
            }
        });
    }

    /** Tomcat sends what fails in a filter to the citizens' error page. This hands it to {@link AdminErrors} instead. */
    private static Exception notForCitizensPages(HttpServletRequest request) {
        if (request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) instanceof Exception thrown) {
            return thrown;
        }
        return new ResponseStatusException(HttpStatusCode.valueOf(
                request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer status ? status : 404));
    }
}
