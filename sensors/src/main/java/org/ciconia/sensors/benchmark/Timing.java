package org.ciconia.sensors.benchmark;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Year;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** Times a year's query over HTTP, from the request to the last byte. Each query takes another device or year than the last. */
record Timing(HttpClient client, String token, List<Year> years, int queries) {
    record Result(double fastestMillis, double medianMillis, double slowestMillis) {}

    Result of(String route, List<String> macs) throws IOException, InterruptedException {
        int warmUp = queries / 4;
        double[] millis = new double[warmUp + queries];
        for (int query = 0; query < millis.length; query++) {
            millis[query] = millisOf(route + "/mac/" + macs.get(query % macs.size()), years.get(query % years.size()));
        }
        double[] measured = Arrays.stream(millis).skip(warmUp).sorted().toArray();
        return new Result(measured[0], measured[queries / 2], measured[queries - 1]);
    }

    private double millisOf(String device, Year year) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(device + "/interval/year/date/31-12-" + year))
                .header("Authorization", "Bearer " + token)
                .build();
        long began = System.nanoTime();
        String answer =
                client.send(request, HttpResponse.BodyHandlers.ofString()).body();
        long nanos = System.nanoTime() - began;
        if (JsonMapper.shared().readTree(answer).path("data").size() != year.length()) {
            throw new IllegalStateException(request.uri() + " did not answer with a whole year: " + answer);
        }
        return nanos / 1e6;
    }
}
