@import dev.shardbench.reports.text.Wording
@import dev.shardbench.reports.verdict.Comparison
@param java.util.List<Comparison> comparisons
@for(var count : Wording.counts(comparisons).entrySet())<span class="pill ${count.getKey().word()}">${count.getValue()} ${count.getKey().word()}</span> @endfor
