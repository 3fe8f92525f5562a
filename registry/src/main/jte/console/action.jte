@param org.ciconia.web.admin.Staff staff
@param String url
@param String label
@param boolean first = false
@if(staff.admin())
<form method="post" action="${url}" class="inline"><input type="hidden" name="formToken" value="${staff.formToken()}"><button type="submit" class="${first ? null : "secondary"}">${label}</button></form>
@endif
