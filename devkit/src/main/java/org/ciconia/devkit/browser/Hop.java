package org.ciconia.devkit.browser;

/** One request and how it went. The URL has no query, where a whole SAML message may stand. */
public record Hop(String method, String url, int status, String remoteAddress, double millis) {}
