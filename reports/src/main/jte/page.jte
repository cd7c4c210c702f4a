@import dev.shardbench.reports.text.*
@import dev.shardbench.reports.verdict.*
@param Page page
!{var judged = page.judged(); var run = judged.run(); var machine = run.machine();}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${page.title()} · Shardbench</title>
@template.style()
</head>
<body>
<header>
  <p class="eyebrow">Shardbench report · ${run.started().replaceFirst("T(\\d\\d:\\d\\d).*Z", " $1 UTC")} · ${Numbers.count(machine.cores(), "core")}</p>
  <h1>${page.title()}</h1>
  <p class="tally">
    @template.tally(comparisons = judged.comparisons())
    <span class="${judged.status() == Status.PASSED ? "status" : "status bad"}">${Wording.status(judged)}</span>
  </p>
  @if(run.quick())
    <p class="banner" id="quick"><b>Quick run.</b> ${Wording.QUICK}</p>
  @endif
  @if(!page.charts())
    <p class="banner" id="fonts"><b>Some charts are missing,</b> because Java found no fonts on the machine that wrote this page.
      Install fontconfig and a font (Debian, Ubuntu: <code>apt-get install fontconfig fonts-dejavu-core</code>;
      Alpine: <code>apk add fontconfig font-dejavu</code>), then run <code>shardbench report run.json</code>.
      The verdicts and tables are complete.</p>
  @endif
</header>
<main>
@for(var experiment : judged.experiments())
  @template.findings(page = page, experiment = experiment)
@endfor
@for(var experiment : judged.experiments())
  @template.experiment(page = page, experiment = experiment)
@endfor
<section class="card" id="run">
  <h2>The run</h2>
  <dl>
    <dt>To repeat it</dt><dd><code>${run.command()}</code></dd>
    <dt>Seed</dt><dd>${run.seed()}</dd>
    <dt>Started</dt><dd>${run.started()}</dd>
    <dt>Hardware</dt><dd>${machine.processor()}, ${Numbers.count(machine.cores(), "core")}, ${Numbers.bytes(machine.memoryBytes())} of memory</dd>
    <dt>Software</dt><dd>Shardbench ${run.shardbench()} · ${machine.java()} · ${machine.system()}</dd>
    <dt>Method</dt><dd>Variants take turns in shuffled rounds. A time is the geometric mean of its rounds, and a ratio that of the
      paired rounds' ratios. ${Wording.confidence(judged)} They do not cover other machines or other data.
      A reason lists what the counters and paths show to differ.</dd>
    <dt>Verdicts</dt><dd><b>Equivalent:</b> the interval lies inside the margin. <b>Faster</b>, <b>slower:</b> otherwise, it excludes 1.
      <b>Inconclusive:</b> neither. <b>Refused:</b> a request passed a stated limit, as expected.
      <b>Invalid:</b> answers differed or requests failed.</dd>
    <dt>Exit status</dt><dd>${judged.status().code()}</dd>
  </dl>
</section>
</main>
</body>
</html>
