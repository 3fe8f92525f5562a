@NullMarked
package org.ciconia.cli.login;

import org.jspecify.annotations.NullMarked;
