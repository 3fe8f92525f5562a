package org.ciconia.portal.login;

import org.ciconia.identity.model.LoginRequest;
import org.jspecify.annotations.Nullable;

/**
 * What the portal keeps while the citizen is away signing in.
 *
 * @param link the page they asked for
 * @param earlierSession the one that this login replaces
 *
 */
public record PortalLogin(
        String node,
        LoginRequest request,
        String link,
        @Nullable String earlierSession) {}
