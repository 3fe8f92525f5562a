@param java.util.List<org.ciconia.registry.api.PartyView.Partner> partners
<h2>Who is affected</h2>
@if(partners.isEmpty())
<p data-affected>No successful login with it is on record for the last 30 days. Logins that the first release handled are not on this record.</p>
@else
<table data-affected>
<tr><th>Its logins were with</th><th>Successful logins in the last 30 days</th></tr>
@for(var partner : partners)
<tr><th scope="row"><a href="/parties/${partner.name()}">${partner.displayName()}</a></th><td data-label="Successful logins in the last 30 days">${partner.logins()}</td></tr>
@endfor
</table>
@endif
