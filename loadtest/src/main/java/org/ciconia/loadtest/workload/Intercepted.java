package org.ciconia.loadtest.workload;

import java.net.URI;
import java.util.List;
import java.util.function.Function;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.problem.Refusal;

/**
 * A browser whose calls to the played parties never leave this process.
 *
 * @param parties sees each call before it is made, and says what to do in its place
 */
record Intercepted(Script browser, Function<Call, Move> parties) implements Script {
    static Call carrying(Outbound message) {
        return new Call(
                URI.create(message.url()),
                message.fields().isEmpty() ? null : List.copyOf(message.fields().entrySet()));
    }

    static Visit visit(Call call) {
        return new Visit(call.url(), call.form());
    }

    @Override
    public Call first() {
        return browser.first();
    }

    @Override
    public Move after(Call call, Answer answer) {
        Move move = browser.after(call, answer);
        try {
            return move instanceof Move.Go go ? parties.apply(go.call()) : move;
        } catch (Refusal refusal) {
            return new Move.Fail("a message that ends in " + refusal.error().code());
        } catch (CommandFailure wrong) {
            return new Move.Fail(String.valueOf(wrong.getMessage()));
        }
    }
}
