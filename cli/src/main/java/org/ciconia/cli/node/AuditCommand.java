package org.ciconia.cli.node;

import java.time.Duration;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.ciconia.cli.registry.ServerOptions;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Terminal;
import org.ciconia.command.node.AdminClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "audit", description = "Searches, exports and verifies a running node's audit trail.")
public final class AuditCommand extends Subcommand {
    private static final CSVFormat CSV =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();
    private static final String HEADER =
            "at,instance,seq,login,event,party,entityId,messageId,sha256,outcome,reference,mac";

    @Mixin
    private ServerOptions target;

    enum Format {
        JSONL,
        CSV
    }

    @Command(
            description =
                    "Shows the login in which a citizen was given this reference. Exits 1 if this node has no record of it.")
    int search(
            @Parameters(paramLabel = "REFERENCE") String reference,
            @Option(names = "--json", description = "Print JSON.") boolean json) {
        JsonNode records = target.admin(context).call("GET", "/api/audit/references/" + AdminClient.escaped(reference));
        context.print(json, records, () -> {
            if (records.isEmpty()) {
                context.print("This node has no record with that reference. Another server may have given it.");
            }
            records.forEach(one -> context.print(Terminal.fill(
                    "{at}  login {login}  {event} {party} {messageId}: {outcome} {reference}"
                            + (one.has("expected") ? "\n  Expected {expected}, got {got}." : ""),
                    one)));
        });
        return records.isEmpty() ? 1 : 0;
    }

    @Command(description = "Prints the records, oldest first.")
    void export(
            @Option(names = "--format", defaultValue = "jsonl", description = "jsonl or csv.") Format format,
            @Option(
                            names = "--from",
                            defaultValue = "1970-01-01",
                            paramLabel = "DAY",
                            description = "The first day, in UTC.")
                    LocalDate from,
            @Option(names = "--to", defaultValue = "9998-12-31", paramLabel = "DAY", description = "The last day.")
                    LocalDate to) {
        AdminClient admin = target.admin(context);
        String path = "/api/audit?to=" + to.plusDays(1) + "T00:00:00Z&from=";
        JsonNode page = admin.call("GET", path + from + "T00:00:00Z");
        if (format == Format.CSV) {
            context.print(HEADER);
        }
        while (!page.isEmpty()) {
            page.forEach(one -> context.print(format == Format.JSONL ? one.toString() : csvRow(one)));
            context.requireAllPrinted();
            JsonNode last = page.get(page.size() - 1);
            page = admin.call(
                    "GET",
                    path + last.path("at").asString() + "&instance="
                            + AdminClient.escaped(last.path("instance").asString()) + "&seq="
                            + last.path("seq").asLong());
        }
    }

    @Command(description = "Checks that no record was edited, deleted or cut off. Exits 1 if one was.")
    int verify(@Option(names = "--json", description = "Print JSON.") boolean json) {
        JsonNode verdict = target.admin(context).waitingUpTo(Duration.ofDays(1)).call("GET", "/api/audit/verify");
        context.print(json, verdict, () -> {
            for (JsonNode chain : verdict.path("chains")) {
                String unit = chain.path("records").asLong() == 1 ? "record" : "records";
                context.print(Terminal.fill(
                        "{instance}: {records} " + unit + ", the last is number {last} with MAC {head}", chain));
                chain.path("faults").forEach(fault -> context.print("  " + Terminal.text(fault)));
            }
            context.print(verdict.path("intact").asBoolean() ? "The trail is intact." : "The trail is NOT intact.");
        });
        return verdict.path("intact").asBoolean() ? 0 : 1;
    }

    static String csvRow(JsonNode record) {
        return CSV.format(Stream.of(HEADER.split(","))
                .map(column -> escaped(record.path(column).asString()))
                .toArray());
    }

    /** An apostrophe keeps a spreadsheet from running the text as a formula, or from rounding it as a number. */
    private static String escaped(String text) {
        return text.matches("(?s)\\s*[=+\\-@'].*|\\d{16,}|\\d+[eE]\\d+|0\\d+") ? "'" + text : text;
    }
}
