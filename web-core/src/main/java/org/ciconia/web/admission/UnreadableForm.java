package org.ciconia.web.admission;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.Map;
import org.apache.tomcat.util.http.InvalidParameterException;

/** Tomcat reports a bad escape only to the first reader. Later ones would get the parameters before it, and miss the rest. */
final class UnreadableForm extends HttpServletRequestWrapper {

    private final InvalidParameterException fault;

    UnreadableForm(HttpServletRequest request, InvalidParameterException fault) {
        super(request);
        this.fault = fault;
    }

    @Override
    public String getParameter(String name) {
        throw fault;
    }

    @Override
    public String[] getParameterValues(String name) {
        throw fault;
    }

    @Override
    public Map<String, String[]> getParameterMap() {
        throw fault;
    }
}
