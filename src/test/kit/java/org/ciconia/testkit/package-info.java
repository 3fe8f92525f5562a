/**
 * What the tests of several modules share. It reads, signs and encrypts SAML with the JDK alone, so it is a check on the product
 * and not a copy of it. Of the product it uses only the classes that make and read key files.
 */
package org.ciconia.testkit;
