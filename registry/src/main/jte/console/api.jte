@param tools.jackson.databind.JsonNode api
<p>${api.at("/info/description").asString()}</p>
<p>For client generators: <a href="/api/openapi.json">openapi.json</a> (OpenAPI ${api.get("openapi").asString()}).</p>
<table class="routes">
<tr><th>Route</th><th>Does</th><th>Takes</th><th>Returns</th></tr>
@for(var path : api.get("paths").properties())
@for(var operation : path.getValue().properties())
!{var facts = operation.getValue();}
<tr>
<td><code>${operation.getKey().toUpperCase(java.util.Locale.ROOT)} ${path.getKey()}</code></td>
<td>${facts.get("summary").asString()}</td>
<td data-label="Takes">${facts.at("/requestBody/description").asString("")}@for(var parameter : facts.path("parameters"))@if(parameter.has("description"))<span class="hint"><code>${parameter.get("name").asString()}</code>: ${parameter.get("description").asString()}</span>@endif@endfor</td>
<td data-label="Returns">${facts.get("responses").iterator().next().get("description").asString()}</td>
</tr>
@endfor
@endfor
</table>
<h2>A definition's fields</h2>
<table>
<tr><th>Field</th><th>Type</th><th>Meaning</th></tr>
@for(var field : api.at("/components/schemas/Definition/properties").properties())
<tr><th scope="row"><code>${field.getKey()}</code></th><td data-label="Type">${field.getValue().at("/type/0").asString()}</td><td>${field.getValue().get("description").asString()}<span class="hint">${String.join(", ", field.getValue().path("enum").valueStream().filter(choice -> choice.isString()).map(choice -> choice.asString()).toList())}</span></td></tr>
@endfor
</table>
