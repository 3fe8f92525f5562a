package org.ciconia.mock.saml;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An attribute as it is sent. */
public record Claim(String name, @Nullable String friendlyName, List<String> values) {}
