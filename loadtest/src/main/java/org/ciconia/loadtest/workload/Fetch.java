package org.ciconia.loadtest.workload;

import java.net.URI;

/** One GET, which must be answered with a 2xx status. */
public record Fetch(URI url) implements Script, Workload {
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
        return answer.status() / 100 == 2 ? new Move.Succeed() : new Move.Fail("HTTP " + answer.status());
    }
}
