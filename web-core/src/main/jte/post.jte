@import org.ciconia.web.page.Pages.AutoPostPage
@param org.ciconia.web.page.View view
@param AutoPostPage page
<form method="post" action="${page.url()}">
@for(var field : page.fields().entrySet())
<input type="hidden" name="${field.getKey()}" value="${field.getValue()}">
@endfor
<p>${view.text("post.help")}</p>
<button type="submit">${view.text("continue")}</button>
</form>
<script>$unsafe{org.ciconia.web.page.Scripts.AUTO_POST}</script>
