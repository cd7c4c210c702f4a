@param RatioAxis axis
<th class="axis">
  <div class="ends"><span>← times better</span><span>times worse →</span></div>
  <div class="ticks">@for(var tick : axis.ticks())<span style="${tick.position()}">${tick.label()}</span>@endfor</div>
</th>
