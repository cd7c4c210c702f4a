@param HtmlTable table
@if(!table.rows().isEmpty())
<div class="scroll"><table class="${table.numeric() ? "numeric" : "text"}">
<thead><tr>@for(var heading : table.head())<th>@if(heading.style() != null)<i style="color:${heading.style().colour()}">${heading.style().glyph()}</i>&nbsp;@endif${heading.text()}<small>${heading.detail()}</small></th>@endfor</tr></thead>
<tbody>
@for(var row : table.rows())<tr>@for(var cell : row)<td>${cell}</td>@endfor</tr>
@endfor
</tbody></table></div>
@endif
