package org.ciconia.web.page;

import java.util.List;

/** The only scripts that the content security policy lets run. Every page works without them. */
public final class Scripts {

    /** Another party may refuse a second click. A page that the browser has kept in memory may be untrue by now. */
    public static final String EVERY_PAGE = "var sent=0;onpageshow=function(e){if(e.persisted)location.reload()};"
            + "onsubmit=function(e){if(Date.now()-sent<8000)e.preventDefault();else sent=Date.now()}";

    public static final String AUTO_POST = "document.forms[0].submit();sent=Date.now()";

    /** Keeps what the citizen has ticked through a reload or a change of language. The server never ticks anything. */
    public static final String KEEP_CHOICES = "document.querySelectorAll('.choice input').forEach(function(box,i,all){"
            + "function key(b){return b.form.login.value+b.name+b.value}"
            + "box.checked=sessionStorage[key(box)]=='true';"
            + "box.onchange=function(){all.forEach(function(b){sessionStorage[key(b)]=b.checked})}})";

    public static final List<String> ALL = List.of(EVERY_PAGE, AUTO_POST, KEEP_CHOICES);

    private Scripts() {}
}
