package org.ciconia.loadtest.report;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.ciconia.common.Resources;
import tools.jackson.databind.json.JsonMapper;

/** Writes a result as JSON, and as a page with its styles, data and charting library inside. */
public final class Report {
    public static final String PAGE = "report.html";
    public static final String JSON = "result.json";
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";

    private Report() {}

    public static Path write(Result result, Path folder) throws IOException {
        return write(result, folder.resolve(JSON), folder.resolve(PAGE), "report.jte", "charts.js");
    }

    public static Path write(TwoRuns runs, Path folder) throws IOException {
        return write(
                runs,
                folder.resolve("comparison.json"),
                folder.resolve("comparison.html"),
                "comparison.jte",
                "comparison.js");
    }

    private static Path write(Object result, Path json, Path page, String template, String charts) throws IOException {
        JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValue(json, result);
        // With no "<" left in it, nothing that a server said can end the script.
        String data = JsonMapper.shared().writeValueAsString(result).replace("<", "\\u003c");
        String script = Resources.text(Report.class, ECHARTS) + "\nconst result = " + data + ";\n"
                + Resources.text(Report.class, "drawing.js") + Resources.text(Report.class, charts);
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(ContentType.Html)
                .render(
                        template,
                        Map.of("result", result, "style", Resources.text(Report.class, "report.css"), "script", script),
                        html);
        return Files.writeString(page, html.toString());
    }
}
