@param org.ciconia.sensors.page.Frame frame
@param org.ciconia.sensors.text.Problem problem
!{var texts = frame.texts();}
@template.sensors.frame(frame = frame, title = texts.get("problem.title"), body = @`
    <h1>${texts.get("problem.title")}</h1>
    <p class="error" data-problem="${problem.code()}">${problem.describe(texts)}</p>
    @if(problem.status() != org.springframework.http.HttpStatus.UNAUTHORIZED)
        <a class="button" href="./">${texts.get("problem.today")}</a>
    @endif
`)
