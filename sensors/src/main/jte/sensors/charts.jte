@param org.ciconia.sensors.page.Frame frame
@param org.ciconia.sensors.page.Report report
!{var texts = frame.texts();}
!{var charts = new org.ciconia.sensors.page.Charts(report);}
@template.sensors.report(frame = frame, report = report, tables = false, body = @`
    @if(report.weather().isPresent())
        <h3>${texts.get("weather-at", report.nameOf(report.weather().get().source()))}</h3>
        <div class="charts">
            @for(var chart : charts.ofWeather(report.weather().get()))
                @template.sensors.chart(chart = chart, texts = texts)
            @endfor
        </div>
    @endif
    @if(!report.rooms().isEmpty())
        <h3>${texts.get("rooms")}</h3>
        <div class="charts">
            @for(var chart : charts.ofRooms())
                @template.sensors.chart(chart = chart, texts = texts)
            @endfor
        </div>
    @endif
`)
