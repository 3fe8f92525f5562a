@import org.ciconia.sensors.readings.Interval
@param org.ciconia.sensors.page.Report report
!{var texts = report.texts();}
!{var choice = report.choice();}
<div class="chooser">
    <nav aria-label="${texts.get("period")}">
        <span class="tabs">
            @for(var interval : Interval.values())
                <a href="${choice.queryFor(interval)}" aria-current="${interval == report.span().interval() ? "true" : null}">${texts.get("interval." + interval.key())}</a>
            @endfor
        </span>
        <span class="tabs">
            @if(choice.earlier().isPresent())<a href="${choice.earlier().get()}" rel="prev">${texts.get("earlier")}</a>@endif
            @if(choice.later().isPresent())<a href="${choice.later().get()}" rel="next">${texts.get("later")}</a>@endif
        </span>
    </nav>
    <form method="get">
        <input type="hidden" name="interval" value="${report.span().interval().key()}">
        @if(choice.stations().size() > 1)
            <label>${texts.get("station")}
                <select name="station">
                    @for(var station : choice.stations())
                        <option value="${station.mac()}" selected="${station.equals(choice.station().get())}">${report.nameOf(station)}</option>
                    @endfor
                </select>
            </label>
        @endif
        @if(choice.roomGroups().size() > 1)
            <label>${texts.get("rooms")}
                <select name="rooms">
                    @for(var group : choice.roomGroups())
                        <option value="${group.get(0).mac()}" selected="${group.equals(choice.rooms())}">${report.namesOf(group)}</option>
                    @endfor
                </select>
            </label>
        @endif
        <label>${texts.get("date")} <input type="date" name="date" min="1970-01-01" max="9999-12-31" value="${report.span().date().toString()}"></label>
        <button type="submit">${texts.get("show")}</button>
    </form>
</div>
