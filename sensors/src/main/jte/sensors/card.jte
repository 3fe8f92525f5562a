@import org.ciconia.sensors.page.Measure
@param org.ciconia.sensors.page.Logbook logbook
@param org.ciconia.sensors.text.Texts texts
<li data-device="${logbook.source().mac()}">
    <h3>${logbook.source().name()}@if(logbook.source().invented()) <span class="invented">${texts.get("invented")}</span>@endif</h3>
    @if(logbook.latest().isEmpty())
        <p class="hint">${texts.get("never-heard")}</p>
    @else
        !{var latest = logbook.latest().get();}
        @if(latest.get(Measure.TEMPERATURE).isPresent())
            <p class="figure">${Measure.TEMPERATURE.withUnit(latest.get(Measure.TEMPERATURE).get(), texts)}</p>
        @endif
        @for(var measure : logbook.lesserMeasures())
            @if(latest.get(measure).isPresent())
                <p>${measure.label(texts)} <b>${measure.withUnit(latest.get(measure).get(), texts)}</b></p>
            @endif
        @endfor
        <p class="hint">${texts.time("format.moment", latest.time())}</p>
    @endif
</li>
