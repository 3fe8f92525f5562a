@import org.ciconia.registry.cases.Blame
@param org.ciconia.registry.cases.Case one
!{var blame = one.blame();}
@if(blame == Blame.CITIZEN)The citizen or their browser
@elseif(blame == Blame.NODE)This node
@elseif(blame == Blame.UNKNOWN)Not known
@elseif(blame == Blame.CLAIMED)A message in the name of <a href="/parties/${one.party()}">${one.party()}</a>
@else<a href="/parties/${one.party()}">${one.party()}</a>@if(blame == Blame.REPORTED), by its own report@endif
@endif
