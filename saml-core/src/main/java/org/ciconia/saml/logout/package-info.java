/** Single logout: its two messages, and what a login must leave behind for them. */
@NullMarked
package org.ciconia.saml.logout;

import org.jspecify.annotations.NullMarked;
