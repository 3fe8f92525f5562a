package org.ciconia.loadtest.workload;

/** What one virtual user does. It may keep state, so each user has its own. */
public interface Script {
    Call first();

    Move after(Call call, Answer answer);
}
