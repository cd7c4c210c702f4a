@import dev.shardbench.reports.text.Wording
@import dev.shardbench.reports.verdict.Comparison
@param java.util.List<Comparison> comparisons
@for(var count : Wording.counts(comparisons).entrySet())<span class="pill ${count.getKey()}">${count.getValue()} ${count.getKey()}</span> @endfor
