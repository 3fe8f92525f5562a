@param org.ciconia.web.page.View view
@param String title
@param gg.jte.Content body
<!DOCTYPE html>
<html lang="${view.language().toLanguageTag()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} – ${view.server().displayName()}</title>
<link rel="stylesheet" href="${view.link("/assets/ciconia.css")}">
<link rel="icon" href="${view.link("/assets/icon.svg")}">
</head>
<body>
<header><div>${view.server().displayName()}</div></header>
<main>
<h1>${title}</h1>
${body}
</main>
@if(view.server().demo())
<footer><div>${view.text("demo.notice")}</div></footer>
@endif
</body>
</html>
