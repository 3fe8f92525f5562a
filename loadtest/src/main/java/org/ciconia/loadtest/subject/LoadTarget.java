package org.ciconia.loadtest.subject;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.CpuMeter;
import org.ciconia.loadtest.workload.Hosts;
import org.ciconia.loadtest.workload.Workload;
import org.jspecify.annotations.Nullable;

/**
 * What is put under load, up and ready.
 *
 * @param unit what one sample is, in the singular
 * @param servers names for ports, where the kit knows them
 * @param page a single URL to send bursts to, if there is one
 * @param setUp facts for the report
 */
public record LoadTarget(
        String unit,
        Workload workload,
        Hosts hosts,
        Map<Integer, String> servers,
        List<CpuMeter> meters,
        @Nullable URI page,
        Conditions conditions,
        Map<String, String> setUp) {
    public String serverAt(URI url) {
        return servers.getOrDefault(url.getPort(), url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()));
    }
}
