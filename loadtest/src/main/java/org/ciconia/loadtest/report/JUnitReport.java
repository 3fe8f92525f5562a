package org.ciconia.loadtest.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** The verdict as one test case, in the XML that pipelines show. It fails exactly when the gate does. */
public final class JUnitReport {
    public static final String FILE = "junit.xml";

    private JUnitReport() {}

    public static void write(Result result, Optional<String> complaint, Path folder) throws IOException {
        Document xml = Parser.xmlParser().parseInput("<?xml version=\"1.0\" encoding=\"UTF-8\"?><testsuite/>", "");
        Element test = xml.child(0)
                .attr("name", "ciconia.knee")
                .attr("tests", "1")
                .attr("failures", complaint.isPresent() ? "1" : "0")
                .attr("errors", "0")
                .appendElement("testcase")
                .attr("classname", "ciconia.knee")
                .attr("name", result.workload() + " over " + result.family());
        complaint.ifPresent(why -> test.appendElement("failure")
                .attr("type", result.verdict().label())
                .attr("message", why));
        test.appendElement("system-out").text(result.verdict().label() + ". " + result.summary());
        Files.writeString(folder.resolve(FILE), xml.outerHtml());
    }
}
