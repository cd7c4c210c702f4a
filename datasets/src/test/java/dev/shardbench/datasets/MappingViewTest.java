package dev.shardbench.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappingViewTest {
  private static MappingView view(String json) throws IOException {
    return MappingView.of(new ObjectMapper().readTree(json));
  }

  @Test
  void listsEveryKindOfFieldByItsDottedName() throws IOException {
    MappingView view =
        view(
            """
            {"dynamic": "strict_allow_templates",
             "properties": {"lines": {"type": "nested", "properties": {
               "item": {"properties": {"name": {"type": "text", "fields": {"raw": {"type": "keyword"}}}}}}}},
             "runtime": {"day.name": {"type": "keyword"}},
             "derived": {"type": {"type": "long"}}}
            """);

    assertThat(view.fields())
        .extracting(Field::name)
        .containsExactly(
            "lines", "lines.item", "lines.item.name", "lines.item.name.raw", "day.name", "type");
    assertThat(view.fields())
        .filteredOn(Field::runtime)
        .extracting(Field::name)
        .containsExactly("day.name", "type");
    assertThat(view.fields()).filteredOn(Field::isInNested).hasSize(3);
    Field raw = view.field("lines.item.name.raw").orElseThrow();
    assertThat(view.fields()).filteredOn(Field::multiField).containsExactly(raw);
    assertThat(raw.type()).isEqualTo("keyword");
    assertThat(raw.owner().name()).isEqualTo("lines.item.name");
    assertThat(raw.objects().map(Field::type)).containsExactly("object", "nested");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "[]",
        "{\"properties\": 3}",
        "{\"properties\": {\"a\": {\"fields\": [1]}, \"c\": 1}}"
      })
  void neverThrows(String json) throws IOException {
    assertThat(view(json).field("a.b")).isEmpty();
  }
}
