@param HtmlTable table
@if(!table.rows().isEmpty())
<div class="scroll"><table class="${table.layout()}">
<thead><tr>@for(int i = 0; i < table.head().size(); i++)!{var heading = table.head().get(i);}<th class="${table.numeric().test(i) ? "n" : null}">@if(heading.style() != null)<i style="color:${heading.style().colour()}">${heading.style().glyph()}</i>&nbsp;@endif${heading.text()}@if(!heading.detail().isEmpty())<small>${heading.detail()}</small>@endif</th>@endfor</tr></thead>
<tbody>
@for(var row : table.rows())<tr>@for(int i = 0; i < row.size(); i++)<td class="${table.numeric().test(i) ? "n" : null}" data-l="${i > 0 && table.hasLabels() ? table.head().get(i).text() : null}">${row.get(i)}</td>@endfor</tr>
@endfor
</tbody></table></div>
@endif
