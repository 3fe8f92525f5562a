package org.ciconia.loadtest.workload;

import java.net.URI;

/** One GET, which must be answered with a 2xx status and a body that holds the proof. */
public record Fetch(URI url, String proof) implements Script, Workload {
    @Override
    public Script next() {
        return this;
    }

    @Override
    public Call first() {
        return new Call(url, null);
    }

    @Override
    public Move after(Call call, Answer answer) {
        if (answer.status() / 100 != 2) {
            return new Move.Fail("HTTP " + answer.status());
        }
        return answer.body().contains(proof) ? new Move.Succeed() : new Move.Fail("another page");
    }
}
