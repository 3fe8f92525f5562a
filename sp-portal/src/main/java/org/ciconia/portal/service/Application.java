package org.ciconia.portal.service;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The program behind a service.
 *
 * @param url where the portal reaches it, with no slash at the end
 * @param ownOrigin where citizens reach it, if that is not under the portal's own URL
 * @param timeout how long it may stay silent
 * @param requests how many may be under way at once
 */
public record Application(URI url, @Nullable URI ownOrigin, Duration timeout, int requests) {}
