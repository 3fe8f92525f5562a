@param java.util.List<org.ciconia.registry.api.PartyView.Change> changes
@if(!changes.isEmpty())
<div class="warning" data-unseen>
<strong>This party has changed since you looked at it.</strong>
@for(var change : changes)
<p>Version ${change.version()}, by ${change.actor()} at @template.console.time(at = change.at())<span class="hint">${change.action()}</span></p>
@template.console.differences(differences = change.differences())
@endfor
</div>
@endif
