package org.ciconia.saml.xml;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.w3c.dom.Node;

/** Puts the validator's messages into plain words. They quote values, which may be personal, so only names are taken from them. */
final class SchemaErrors {
    private static final String NAME = "([\\w:.-]+)";
    private static final Pattern BAD_ATTRIBUTE = Pattern.compile(
            "of attribute '" + NAME + "' on element '[^']+' is not valid with respect to its type, '" + NAME + "'\\.$");
    private static final Pattern ATTRIBUTE = Pattern.compile("^[^ ]+ Attribute '" + NAME + "'");
    private static final Pattern EXPECTED = Pattern.compile("One of '\\{([^}]*)}' is expected\\.$");

    private SchemaErrors() {}

    /** Empty for a complaint about a bare value, which the validator follows with one that names its place. */
    static Optional<String> inWords(String message, Node at) {
        String rule = message.split(":", 2)[0];
        String element = at.getLocalName();
        if (rule.contains("-valid")) {
            return Optional.empty();
        }
        return Optional.of(
                switch (rule) {
                    case "cvc-attribute.3" -> badAttribute(message, element);
                    case "cvc-complex-type.4" -> element + " without its attribute " + found(ATTRIBUTE, message);
                    case "cvc-complex-type.3.2.2", "cvc-type.3.1.1" ->
                        element + " with an attribute that it may not have " + found(ATTRIBUTE, message);
                    case "cvc-complex-type.2.4.a" ->
                        element + " where " + at.getParentNode().getLocalName() + " must have " + expected(message);
                    case "cvc-complex-type.2.4.b" -> element + " that ends before " + expected(message);
                    case "cvc-complex-type.2.4.d" ->
                        element + " where " + at.getParentNode().getLocalName() + " must end";
                    case "cvc-complex-type.2.3" -> "text between the elements of " + element;
                    case "cvc-complex-type.2.2", "cvc-type.3.1.2", "cvc-type.3.1.3" ->
                        element + " with content that its type does not allow";
                    default -> element + " that breaks the schema's rule " + rule;
                });
    }

    private static String badAttribute(String message, String element) {
        Matcher names = BAD_ATTRIBUTE.matcher(message);
        if (!names.find()) {
            return element + " with a malformed attribute";
        }
        String type = names.group(2);
        return element + " whose attribute " + names.group(1) + " is not "
                + (type.matches("ID|NCName")
                        ? "an XML name, which begins with a letter or an underscore and has no space or colon"
                        : "a valid " + type);
    }

    private static String expected(String message) {
        return found(EXPECTED, message).replaceAll("\"[^\"]*\":", "").replace(", ", " or ");
    }

    private static String found(Pattern pattern, String message) {
        Matcher matcher = pattern.matcher(message);
        return matcher.find() ? matcher.group(1) : "";
    }
}
