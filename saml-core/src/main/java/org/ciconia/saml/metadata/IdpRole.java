package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import org.ciconia.saml.binding.Binding;

/**
 * What metadata says of a party that we ask.
 *
 * @param test whether it declares itself a test system
 */
public record IdpRole(String entityId, List<X509Certificate> signing, Map<Binding, String> sso, boolean test) {}
