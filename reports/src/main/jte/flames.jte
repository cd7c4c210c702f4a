@import dev.shardbench.reports.text.Numbers
@param FlameGraph graph
<h4>Where ${graph.drawn().name()} spends its time, against ${graph.other().name()}</h4>
<p class="small">Callers are above what they call, and a frame's width is its time in a call. Orange frames take longer than in ${graph.other().name()}, and blue ones less. Tap a frame, or reach it with the Tab key, to read it.
  From ${Numbers.exact(graph.stacks().samples())} and ${Numbers.exact(graph.otherStacks().samples())} samples of Java code, in untimed calls.</p>
<div class="flames">
@for(var row : graph.rows())<div>@for(var box : row)<span tabindex="0" class="${box.tone()}" style="${box.position()}" title="${box.title()}">${box.method()}</span>@endfor</div>
@endfor
</div>
@template.table(table = graph.methods())
