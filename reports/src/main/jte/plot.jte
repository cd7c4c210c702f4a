@param RatioAxis axis
@param dev.shardbench.reports.verdict.ComparisonOutcome outcome
!{var interval = outcome.interval(); var margin = outcome.settings().margin();}
<td class="plot" aria-hidden="true">@for(var tick : axis.ticks())<i class="grid" style="${tick.position()}"></i>@endfor<i class="margin" style="${axis.span(1 / (1 + margin), 1 + margin)}"></i><i class="one" style="${axis.position(1)}"></i>@if(interval != null)<i class="bar" style="${axis.span(interval.low(), interval.high())}"></i><i class="dot" style="${axis.position(interval.ratio())}"></i>@endif</td>
