@import org.ciconia.web.page.Pages.AutoPostPage
@param org.ciconia.web.page.View view
@param AutoPostPage page
<form method="post" action="${page.url()}" class="${page.withoutScripts().isPresent() ? "passing" : null}">
@for(var field : page.fields().entrySet())
<input type="hidden" name="${field.getKey()}" value="${field.getValue()}">
@endfor
<p>${view.text("post.help")}</p>
<button type="submit">${view.text("continue")}</button>
</form>
@if(page.withoutScripts().isPresent())<noscript><p><a href="${view.link(page.withoutScripts().get())}">${view.text("continue")}</a></p></noscript>@endif
<script>$unsafe{org.ciconia.web.page.Scripts.AUTO_POST}</script>
