package org.ciconia.saml.exchange;

import static java.util.Objects.requireNonNullElse;

import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** Where and how a verified request is to be answered. */
public record ReplyTo(
        String party,
        String requestId,
        String consumerUrl,
        @Nullable String relayState,
        boolean levelAttribute,
        String nameIdFormat,
        AnswerShape shape) {
    public ReplyTo {
        // A login that was stored without a shape demands none.
        shape = requireNonNullElse(shape, AnswerShape.ANY);
    }

    /** If the request named a person, nobody else will do. */
    public void requireSubject(String identifier) {
        if (shape.subjectHash() != null && !shape.subjectHash().equals(AnswerShape.hash(requestId, identifier))) {
            throw new Refusal(Problem.SUBJECT_WRONG, "the person whom the request's Subject names", "another");
        }
    }
}
