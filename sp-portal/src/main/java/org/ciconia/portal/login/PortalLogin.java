package org.ciconia.portal.login;

import org.ciconia.saml.model.LoginRequest;

/**
 * What the portal keeps while the citizen is away signing in.
 *
 * @param link the page they asked for
 */
public record PortalLogin(String node, LoginRequest request, String link) {}
