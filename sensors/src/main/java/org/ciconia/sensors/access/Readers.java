package org.ciconia.sensors.access;

import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.sensors.http.Bearer;
import org.ciconia.sensors.text.Problem;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Admits a person on the portal's word, and a program by its token. */
@Component
record Readers(PortalIdentities portal, ReadToken token) implements HandlerMethodArgumentResolver, WebMvcConfigurer {
    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Reader.class;
    }

    @Override
    public Reader resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        HttpServletResponse response = Objects.requireNonNull(request.getNativeResponse(HttpServletResponse.class));
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        try {
            Reader reader = admit(request);
            request.setAttribute(Reader.ATTRIBUTE, reader, NativeWebRequest.SCOPE_REQUEST);
            return reader;
        } catch (Problem problem) {
            if (problem.status() == HttpStatus.UNAUTHORIZED) {
                response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            }
            throw problem;
        }
    }

    private Reader admit(NativeWebRequest request) {
        String identity = request.getHeader(Reader.IDENTITY_HEADER);
        if (identity != null) {
            return portal.verify(identity);
        }
        String offered = Bearer.token(request.getHeader(HttpHeaders.AUTHORIZATION))
                .orElseThrow(() -> new Problem(HttpStatus.UNAUTHORIZED, "not-signed-in"));
        if (!token.is(offered)) {
            throw new Problem(HttpStatus.UNAUTHORIZED, "token-refused");
        }
        return new Reader(Optional.empty());
    }
}
