@param String text = ""
@param boolean unreadable = false
<form method="get" action="/cases/search" role="search" class="lookup">
@if(unreadable)<p class="error" role="alert">That text holds no reference. A reference has ten letters and digits, like 7KQ2M-XW9TD.</p>@endif
<label for="text">The citizen's reference<span class="hint">Type it as you hear it, or paste the sentence that holds it.</span></label>
<input type="text" id="text" name="text" value="${text}" required autocomplete="off" spellcheck="false">
<button type="submit">Look up</button>
</form>
