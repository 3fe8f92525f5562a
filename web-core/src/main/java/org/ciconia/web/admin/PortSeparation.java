package org.ciconia.web.admin;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.ciconia.web.settings.ListenSettings;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Keeps each route to its own port. It goes by the controller that was chosen, so no spelling of a path gets round it. */
@Component
record PortSeparation(ListenSettings listen) implements WebMvcConfigurer, HandlerInterceptor {

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        boolean adminRoute =
                handler instanceof HandlerMethod method && method.getBeanType().isAnnotationPresent(AdminRoutes.class);
        if (adminRoute == (request.getLocalPort() == listen.adminPort())
                || (!adminRoute && request.getDispatcherType() == DispatcherType.ERROR)) {
            return true;
        }
        response.sendError(HttpServletResponse.SC_NOT_FOUND);
        return false;
    }
}
