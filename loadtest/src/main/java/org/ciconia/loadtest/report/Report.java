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

/** Writes result.json, and report.html with its styles, data and charting library inside. */
public final class Report {
    public static final String PAGE = "report.html";
    public static final String JSON = "result.json";
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";

    private Report() {}

    public static Path write(Result result, Path folder) throws IOException {
        JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValue(folder.resolve(JSON), result);
        // With no "<" left in it, nothing that a server said can end the script.
        String data = JsonMapper.shared().writeValueAsString(result).replace("<", "\\u003c");
        String script = Resources.text(Report.class, ECHARTS) + "\nconst result = " + data + ";\n"
                + Resources.text(Report.class, "charts.js");
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(ContentType.Html)
                .render(
                        "report.jte",
                        Map.of("result", result, "style", Resources.text(Report.class, "report.css"), "script", script),
                        html);
        return Files.writeString(folder.resolve(PAGE), html.toString());
    }
}
