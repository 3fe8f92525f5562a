package org.ciconia.system.support;

import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.browser.Walk;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.testkit.AdminApi;
import tools.jackson.databind.JsonNode;

/** The admin port of one of a demo's servers. */
public final class DemoAdmin extends AdminApi {
    private final Demo demo;

    public DemoAdmin(Demo demo, Server server) {
        super(demo.layout().adminUrl(server), demo.data().adminToken());
        this.demo = demo;
    }

    /** Walks a test login, and returns the report that was stored. */
    public JsonNode test(String name, String user, String password) {
        JsonNode link = call("POST", "/api/parties/" + name + "/test", null).ok();
        try (Browser browser = new Browser(demo.data().tlsCertificate())) {
            new Walk(browser, new LoginChoices(Country.of("ES"), null, user, password), hop -> Family.EITHER)
                    .until("[data-test-passed]", Visit.get(link.get("url").asString()));
        }
        return get("/api/tests/" + link.get("id").asString());
    }
}
