@import org.ciconia.sensors.page.Frame
@import org.ciconia.sensors.text.Texts
@param Frame frame
@param String title
@param gg.jte.Content body
!{var texts = frame.texts();}
<!DOCTYPE html>
<html lang="${texts.language().toLanguageTag()}">
<head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title} – ${texts.get("site")}</title>
    @if(frame.portal().isPresent())
        <link rel="stylesheet" href="${frame.portal().get()}/assets/ciconia.css">
        <link rel="stylesheet" href="${frame.portal().get()}/assets/colour.css">
        <link rel="icon" href="${frame.portal().get()}/assets/icon.svg">
    @endif
    <link rel="stylesheet" href="sensors.css">
</head>
<body>
<header>
    <div>
        <span>${texts.get("site")}</span>
        @if(frame.portal().isPresent())
            <a href="${frame.portal().get()}/">${texts.get("all-services")}</a>
            <a href="${frame.portal().get()}/logout">${texts.get("sign-out")}</a>
        @endif
    </div>
    <nav class="languages" aria-label="${texts.get("languages")}">
        @for(var code : Texts.LANGUAGES)
            <a href="${frame.linkIn(code)}" lang="${code}" aria-current="${code.equals(texts.language().toLanguageTag()) ? "true" : null}">${Frame.nameOf(code)}</a>
        @endfor
    </nav>
</header>
<main>
    ${body}
</main>
<footer><div><p>${texts.get("footer")}</p></div></footer>
</body>
</html>
