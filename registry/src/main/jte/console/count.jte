@param java.util.Map.Entry<String, Long> count
@param String party
@param boolean linked
!{var url = "/cases?" + (party.isEmpty() ? "" : "party=" + party + "&") + "code=" + count.getKey();}
@if(linked)<a href="${url}">${count.getValue()} × ${count.getKey()}</a>@else<span>${count.getValue()} × ${count.getKey()}</span>@endif
