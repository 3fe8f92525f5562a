package org.ciconia.loadtest.measure;

/** The requests of one kind within a step, and their time in all. */
public record HopTime(String server, String request, long count, double seconds) {
    public String name() {
        return server + " " + request;
    }

    public double meanMs() {
        return 1000 * seconds / count;
    }

    public HopTime plus(HopTime other) {
        return new HopTime(server, request, count + other.count, seconds + other.seconds);
    }
}
