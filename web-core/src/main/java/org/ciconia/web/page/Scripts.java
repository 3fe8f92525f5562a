package org.ciconia.web.page;

/** The only scripts that the content security policy lets run. Every page works without them. */
public final class Scripts {
    /** A second click would abandon the answer to the first, and with it the login. */
    public static final String ONE_CLICK =
            "var sent=0;onpageshow=function(e){if(e.persisted)sent=0};onsubmit=function(e){if(Date.now()-sent<8000)e.preventDefault();else sent=Date.now()}";

    public static final String AUTO_POST = "document.forms[0].submit();sent=Date.now()";

    private Scripts() {}
}
