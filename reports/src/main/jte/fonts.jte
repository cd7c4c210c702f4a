@param boolean charts
@if(!charts)
<p class="banner" id="fonts"><b>Some charts are missing,</b> because Java found no fonts on the machine that wrote this page.
  Install fontconfig and a font (Debian, Ubuntu: <code>apt-get install fontconfig fonts-dejavu-core</code>;
  Alpine: <code>apk add fontconfig font-dejavu</code>), then draw it again: for a run, <code>shardbench report run.json</code>.
  The tables are complete.</p>
@endif
