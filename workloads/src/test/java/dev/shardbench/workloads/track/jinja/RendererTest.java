package dev.shardbench.workloads.track.jinja;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.shardbench.workloads.config.ExperimentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each expected text is what Jinja itself gives. */
class RendererTest {
  @TempDir Path repository;

  private String render(String template) throws IOException {
    Path folder = Files.createDirectories(repository.resolve("track"));
    Files.writeString(folder.resolve("track.json"), template);
    return new Renderer(
            new TemplateFiles(folder), Map.of("size", IntNode.valueOf(3)), Duration.ofSeconds(2))
        .render("track.json");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(repository.resolve(name).getParent());
    Files.writeString(repository.resolve(name), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {{ x | default(false) | tojson }} {{ size | default(9) + 1 }} {{ x | default(none) | tojson }} => false 4 null
          {{ '' | default('a', true) }} {{ true }} {{ none }} {{ [1, 'a'] }} {{ 4 / 2 }} {{ -7 // 2 }} {{ -7 % 3 }} => a True None [1, 'a'] 2.0 -4 2
          {{ not size == 4 }} {{ not x is defined }} {{ '3' == size }} {{ x == false }} {{ 0 or 'b' }} {{ 2 and 'c' }} => True True False False b c
          {{ '2.11.0'.split('.') | map('int') | list >= [2, 9] }} {{ [size, 8] | min }} {{ size | string is string }} => True 3 True
          {% with a = 1, b = size > 2 %}{{ a }}{{ b }}{% endwith %}{{ a }}. => 1True.
          {% set c = joiner('+') %}{% for i in range(2000) if i > 1997 %}{{ c() }}{{ i }}:{{ loop.last }}{% endfor %} => 1998:False+1999:True
          {% set n = 0 %}{% for i in [1, 2,] %}{% set n = n + i %}{{ n }}{% endfor %}{{ n }} => 120
          {% set s = namespace(n=0) %}{% for k, v in {'a': 2, 'b': 3}.items() %}{% set s.n = s.n + v %}{% endfor %}{{ s.n }} => 5
          {% for i in [] %}a{% else %}b{% endfor %} {{ '{' ~ '{ size }' ~ '}' }} => b {{ size }}
          {% macro m(a, b=2) %}{{ a * b }}{% endmacro %}{{ m(2) }} {{ m(2, b=5) }} {{ '%03d' | format(7) }} {{ 2.5 | round }} => 4 10 007 2.0
          {{ '01-01-2020' | days_ago('03-01-2020') }} {{ ['', 'a'] | reject('equalto', '') | join }} => 2 a
          {% import 'rally.helpers' as r %}{{ r.exists_set_param('a', size) }}{{ r.exists_set_param('b', x) }} => , "a": 3
          """)
  void rendersAsJinjaDoes(String template, String expected) throws IOException {
    assertThat(render(template)).isEqualTo(expected);
  }

  @Test
  void collectsFilesInOrderAndNamesThePlaceOfAMistakeInThem() throws IOException {
    write(
        "track/parts/b.json", "{{ benchmark.collect(parts=\"../../common_operations/*.json\") }}");
    write("track/parts/a.json", "{{ size }}");
    write("common_operations/c.json", "{% include 'd.txt' %}");
    write("track/d.txt", "{% set size = 4 %}{{ size }}");
    String template = "[{{ rally.collect(parts=\"parts/*.json\") }}, {{ size }}]";
    assertThat(render(template)).isEqualToIgnoringWhitespace("[3, 4, 3]");
    write("common_operations/c.json", "1,\n{{ size | nope }}");
    assertThatThrownBy(() -> render(template))
        .hasMessageContainingAll("c.json, line 2", "the filter 'nope' is not supported");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {% include '../other.txt' %}                       => only the files of its track's repository
          {% include 'link.txt' %}                           => only the files of its track's repository
          {{ rally.collect(parts="../*.txt") }}              => only the files of its track's repository
          {% import '../other.txt' as o %}                   => only the files of its track's repository
          {{ 'a'.getClass() }}                               => the method 'getClass' is not supported
          {{ ____int3rpr3t3r____.getConfig() }}              => the method 'getConfig' is not supported
          {{ 'a'.class | tojson }}                           => an undefined value
          {% include 'track.json' %}                         => include each other too deep
          {{ rally.collect(parts="track.json") }}            => collect each other
          {% macro m() %}{{ m() }}{% endmacro %}{{ m() }}    => nests too deep
          {{ range(2000000) | length }}                      => at most a million
          {% for a in range(9999) %}{% for b in range(9999) %}{% set c = b %}{% endfor %}{% endfor %} => longer than 2 s
          {% set s = namespace(t='ab') %}{% for a in range(99) %}{% set s.t = s.t ~ s.t %}{% endfor %} => longer than 32 million
          {% if size %}                                      => track.json, line 1
          {{ size + }}                                       => track.json, line 1: in 'size +'
          """)
  void refusesWhatLeavesTheTrackOrItsBounds(String template, String cause) throws IOException {
    write("other.txt", "private");
    write("track/track.json", "");
    Files.createSymbolicLink(repository.resolve("track/link.txt"), repository.resolve("other.txt"));
    assertThatThrownBy(() -> render(template))
        .isInstanceOf(ExperimentException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("private");
  }

  @Test
  void readsTheWholeOfAGitRepository() throws IOException {
    write(".git/config", "private");
    write("other.txt", "shared");
    assertThat(render("{% include '../other.txt' %}")).isEqualTo("shared");
    assertThatThrownBy(() -> render("{% include '../.git/config' %}"))
        .hasMessageContaining("only the files");
  }
}
