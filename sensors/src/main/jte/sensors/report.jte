@import org.ciconia.sensors.page.Measure
@param org.ciconia.sensors.page.Frame frame
@param org.ciconia.sensors.page.Report report
@param boolean tables
@param gg.jte.Content body
!{var texts = frame.texts();}
!{var choice = report.choice();}
@template.sensors.frame(frame = frame, title = texts.get("title") + ", " + report.period(), body = @`
    <h1>${texts.get("title")}</h1>
    @if(report.logbooks().isEmpty())
        <p class="note">${texts.get("no-devices")}</p>
    @else
        @if(report.showsInvented())<p class="warning">${texts.get("invented.notice")}</p>@endif
        <h2>${texts.get("latest")}</h2>
        <ul class="cards">
            @for(var logbook : report.logbooks())
                @template.sensors.card(logbook = logbook, texts = texts)
            @endfor
        </ul>
        @template.sensors.chooser(report = report)
        <div class="period">
            <h2>${report.period()}</h2>
            <p>
                @if(tables)
                    <a href="./${choice.query()}">${texts.get("as-charts")}</a>
                @else
                    <a href="table${choice.query()}">${texts.get("as-table")}</a>
                @endif
                <a href="readings.csv${choice.query()}">${texts.get("download")}</a>
            </p>
        </div>
        <p class="hint">${texts.get("steps." + report.span().interval().key())} ${texts.get("zone", report.span().zone().getId())}</p>
        ${body}
    @endif
`)
