@param String text
<span class="invented">${text}</span>
