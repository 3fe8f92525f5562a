package org.ciconia.saml.model;

/** The service a citizen is signing in to, as consent pages name it. */
public record Service(String id, String name, Country country) {}
