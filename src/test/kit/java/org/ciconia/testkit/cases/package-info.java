/**
 * The cases that every receiver of a message must pass. A module has one test class for each kind of message that it receives,
 * and that class implements the interfaces here that apply to it.
 */
package org.ciconia.testkit.cases;
