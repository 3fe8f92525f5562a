package org.ciconia.saml.inspect;

/**
 * Something that is wrong with a document.
 *
 * @param severity {@code error} if no login could succeed with it, else {@code warning}
 */
public record Finding(String code, String severity, String message) {}
