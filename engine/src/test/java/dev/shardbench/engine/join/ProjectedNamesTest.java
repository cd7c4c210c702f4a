package dev.shardbench.engine.join;

import static dev.shardbench.engine.join.JoinFixture.expected;
import static dev.shardbench.engine.join.JoinFixture.fields;
import static dev.shardbench.engine.join.JoinFixture.ids;
import static dev.shardbench.engine.join.JoinFixture.json;
import static dev.shardbench.engine.join.JoinFixture.load;
import static dev.shardbench.engine.join.JoinFixture.search;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.json.InvalidInputException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A projected name has values only in a hit's {@code fields}. */
class ProjectedNamesTest {
  private static final String JOIN =
      """
      {join: {indices: 'staff', on: ['id', 'firm'], request: {
        runtime_mappings: {person: {type: 'federate_object', fields: ['age']}},
        project: [{field: {name: 'age', alias: 'staff_age'}}, {field: {name: 'person'}},
                  {field: {name: 'firm', alias: 'id'}}, {field: {name: 'firm', alias: 'size'}}]}}}
      """;

  @TempDir static Path folder;
  private static Engine engine;

  @BeforeAll
  static void open() throws IOException {
    load(folder, "firm", 1, "{id: 'long'}", "{id: 1}", "{id: 2}", "{id: 3}");
    load(
        folder,
        "staff",
        1,
        "{firm: 'long', age: 'long'}",
        "{firm: 1, age: 50}",
        "{firm: 2, age: 15}");
    load(folder, "guests", 1, "{firm: 'long'}", "{firm: 3}");
    engine = Engine.open(folder, EngineSettings.defaults());
  }

  @AfterAll
  static void close() throws IOException {
    engine.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          query: JOIN, aggs: {mean: {avg: {field: 'staff_age'}}}                      | aggs.mean.avg.field: [staff_age]
          query: JOIN, aggs: {a: {global: {}, aggs: {b: {terms: {field: 'size'}}}}}   | aggs.a.aggs.b.terms.field: [size]
          query: JOIN, aggs: {a: {filter: {term: {staff_age: 50}}}}                   | aggs.a.filter.term.staff_age: [staff_age]
          query: JOIN, aggs: {a: {filters: {filters: {term: {term: {size: 1}}}}}}     | filters.term.term.size: [size]
          query: JOIN, sort: [{staff_age: {unmapped_type: 'long'}}]                   | sort[0].staff_age: [staff_age]
          query: JOIN, sort: 'staff_age'                                              | sort: [staff_age]
          query: {bool: {filter: [JOIN, {range: {'person.age': {gt: 1}}}]}}           | [person.age]
          query: {bool: {filter: JOIN, must_not: {exists: {field: 'person'}}}}        | exists.field: [person]
          query: {join: {indices: 'firm', on: ['id', 'id'], request: {query: {bool: {filter: [JOIN, {term: {staff_age: 50}}]}}}}} | request.query.bool.filter[1].term.staff_age: [staff_age]
          """)
  void isRefusedWhereItWouldHaveNoValues(String body, String message) {
    assertThatThrownBy(() -> search(engine, "firm", "{" + body.replace("JOIN", JOIN) + "}"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message + " is projected by a join and is not mapped in [firm]");
  }

  @Test
  void meansTheIndexsOwnFieldIfItMapsOne() throws IOException {
    String body =
        "{fields: ['staff_age'], sort: 'id', query: {bool: {filter: [JOIN, {term: {id: 2}}]}},"
            + " aggs: {size: {terms: {field: 'id', size: 1}}}}";
    SearchResult result = search(engine, "firm", body.replace("JOIN", JOIN));
    assertThat(fields(result)).isEqualTo(expected("{'2': {staff_age: [15]}}"));
    assertThat(json(result.json()).at("/aggregations/size/buckets"))
        .isEqualTo(json("[{key: 2, doc_count: 1}]"));
  }

  @Test
  void indicesMayBeOneStringWithCommas() throws IOException {
    String body = "{query: {join: {indices: 'staff,guests', on: ['id', 'firm']}}}";
    assertThat(ids(search(engine, "firm", body))).containsExactly("1", "2", "3");
  }
}
