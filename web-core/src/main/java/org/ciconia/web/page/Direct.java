package org.ciconia.web.page;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a route that every login takes, so that {@link DirectRoutes} calls it. Its method takes only a {@link Browser}, and returns a page or a
 * redirect from {@link Pages}. Its mapping has fixed paths and methods, and no other condition.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Direct {}
