package org.ciconia.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.web.settings.ListenSettings;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * Calls a {@link Direct} route itself, which spares Spring MVC's matching and converting. It comes after every other filter, and takes only
 * the usual spelling of a request. Any other goes on to Spring MVC, which calls the same method.
 */
@Component
@Order(Ordered.LOWEST_PRECEDENCE)
final class DirectRoutes extends OncePerRequestFilter implements SmartInitializingSingleton {
    private final Map<String, HandlerMethod> routes = new HashMap<>();
    private final ServerSettings server;
    private final int port;
    private final BeanFactory beans;

    /** Filters are made before controllers, so those are looked up later. */
    DirectRoutes(ServerSettings server, ListenSettings listen, BeanFactory beans) {
        this.server = server;
        this.port = listen.port();
        this.beans = beans;
    }

    @Override
    public void afterSingletonsInstantiated() {
        beans.getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .forEach((mapping, handler) -> {
                    if (handler.hasMethodAnnotation(Direct.class)) {
                        add(mapping, handler.createWithResolvedBean());
                    }
                });
    }

    private void add(RequestMappingInfo mapping, HandlerMethod handler) {
        Assert.state(
                mapping.getParamsCondition().isEmpty()
                        && mapping.getHeadersCondition().isEmpty()
                        && mapping.getConsumesCondition().isEmpty()
                        && mapping.getProducesCondition().isEmpty()
                        && List.of(handler.getMethod().getParameterTypes()).equals(List.of(Browser.class)),
                handler + " cannot be called directly");
        ReflectionUtils.makeAccessible(handler.getMethod());
        mapping.getMethodsCondition()
                .getMethods()
                .forEach(method -> mapping.getDirectPaths().forEach(path -> routes.put(method + " " + path, handler)));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HandlerMethod handler = routes.get(request.getMethod() + " " + request.getRequestURI());
        if (handler == null || request.getLocalPort() != port || !isFormOrEmpty(request)) {
            chain.doFilter(request, response);
            return;
        }
        try {
            write(
                    (ResponseEntity<?>)
                            handler.getMethod().invoke(handler.getBean(), new Browser(server, request, response)),
                    response);
        } catch (InvocationTargetException e) {
            fail(e.getCause() instanceof Exception cause ? cause : e, handler, request, response);
        } catch (IllegalAccessException | IOException e) {
            fail(e, handler, request, response);
        }
    }

    private static boolean isFormOrEmpty(HttpServletRequest request) {
        String type = request.getContentType();
        return type == null || type.startsWith(MediaType.APPLICATION_FORM_URLENCODED_VALUE);
    }

    private static void write(ResponseEntity<?> answer, HttpServletResponse response) throws IOException {
        byte[] body = answer.getBody() instanceof String text ? text.getBytes(UTF_8) : new byte[0];
        response.setStatus(answer.getStatusCode().value());
        answer.getHeaders().forEach((name, values) -> values.forEach(value -> response.addHeader(name, value)));
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    /** The same handlers turn a failure into a page as on any other route. */
    private void fail(Exception thrown, HandlerMethod handler, HttpServletRequest request, HttpServletResponse response)
            throws ServletException {
        if (beans.getBean("handlerExceptionResolver", HandlerExceptionResolver.class)
                        .resolveException(request, response, handler, thrown)
                == null) {
            throw new ServletException(thrown);
        }
    }
}
