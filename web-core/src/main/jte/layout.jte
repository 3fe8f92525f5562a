@import org.ciconia.web.page.View
@param View view
@param org.ciconia.web.page.Page page
@param gg.jte.Content body
<!DOCTYPE html>
<html lang="${view.language().toLanguageTag()}">
<head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${page.title(view)} – ${view.serverName()}</title>
    <link rel="stylesheet" href="${view.link("/assets/ciconia.css")}">
    @if(view.look().colour() != null)<link rel="stylesheet" href="${view.link("/assets/colour.css")}">@endif
    <link rel="icon" href="${view.link("/assets/icon.svg")}">
    <script>$unsafe{org.ciconia.web.page.Scripts.EVERY_PAGE}</script>
    @if(page.withoutScripts().isPresent())<noscript><meta http-equiv="refresh" content="0;url=${view.link(page.withoutScripts().get())}"></noscript>@endif
</head>
<body>
<header>
    <div>@if(view.look().logo() != null)<img src="${view.link("/assets/logo")}" alt="">@endif${view.serverName()}</div>
    @if(page.path().isPresent() && view.look().languages().size() > 1)
        <nav class="languages" aria-label="${view.text("languages")}">
            @for(var code : view.look().languages())
                <a href="${view.linkIn(code, page.path().get())}" lang="${code}" aria-current="${code.equals(view.language().toLanguageTag()) ? "true" : null}">${View.languageName(code)}</a>
            @endfor
        </nav>
    @endif
</header>
<main>
    <p class="step">${page.step(view)}</p>
    <h1>${page.title(view)}</h1>
    ${body}
</main>
<footer><div>
    <p>${view.runBy()}</p>
    @if(view.look().privacyUrl() != null)<a href="${view.look().privacyUrl()}">${view.text("footer.privacy")}</a>@endif
    @if(view.look().help() != null)<a href="${view.look().helpLink().get()}">${view.text("footer.help")}</a>@endif
    @if(view.server().demo())<p>${view.text("demo.notice")}</p>@endif
</div></footer>
</body>
</html>
