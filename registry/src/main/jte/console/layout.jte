@param org.ciconia.web.admin.Staff staff
@param String title
@param String server
@param String style
@param gg.jte.Content body
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} – ${server}</title>
<link rel="icon" href="data:,">
$unsafe{"<style>" + style + "</style>"}
</head>
<body>
<header><div><nav aria-label="Console">
<span>${server}</span>
@if(!staff.name().isEmpty())
<a href="/">Overview</a>
<a href="/cases">Help desk</a>
<a href="/api">API</a>
<form method="post" action="/sign-out">
<input type="hidden" name="formToken" value="${staff.formToken()}">
${staff.name()} (${staff.admin() ? "admin" : "viewer"})<button type="submit" class="secondary">Sign out</button>
</form>
@endif
</nav></div></header>
<main>
<h1>${title}</h1>
${body}
</main>
</body>
</html>
