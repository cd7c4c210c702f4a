package dev.shardbench.datasets;

import static dev.shardbench.datasets.Fixtures.generated;
import static dev.shardbench.datasets.Fixtures.sources;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
  @TempDir Path folder;

  private Dataset prepare(String name, String settings, long seed) {
    return Dataset.prepare(new DataSpec(generated(name, settings), null), seed, folder);
  }

  private Map<String, Long> counts(Dataset dataset, String field) {
    return sources(dataset).stream()
        .collect(
            Collectors.groupingBy(source -> source.path(field).asText(), Collectors.counting()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"flights", "orders", "weather", "logs", "customers", "visits"})
  void givesTheSameBytesForTheSameSeed(String name) {
    Dataset dataset = prepare(name, "{documents:200}", 1);
    assertThat(dataset.documents()).isEqualTo(200);
    assertThat(prepare(name, "{documents:200}", 1).path()).hasSameBinaryContentAs(dataset.path());
    assertThat(prepare(name, "{documents:200}", 2).fingerprint())
        .isNotEqualTo(dataset.fingerprint());
    assertThat(dataset.mapping().path("properties").size())
        .isEqualTo(sources(dataset).get(0).size());
  }

  @Test
  void makesTenantsZipfDistributed() {
    Map<String, Long> tenants =
        counts(prepare("orders", "{documents:25000,tenants:4}", 1), "tenant");
    assertThat(tenants).hasSize(4);
    assertThat(tenants.get("tenant-1")).isBetween(11_700L, 12_300L);
    assertThat(tenants.get("tenant-4")).isBetween(2800L, 3200L);
  }

  @Test
  void writesLogsInTheOrderOfTime() {
    List<JsonNode> logs = sources(prepare("logs", "{documents:500}", 1));

    assertThat(logs.stream().map(log -> Instant.parse(log.path("time").asText()))).isSorted();
    assertThat(logs.stream().map(log -> log.path("tags").size()).distinct()).containsOnly(1, 2, 3);
  }

  @Test
  void keepsEachCityInOneCountry() {
    Map<String, Set<String>> countries = new HashMap<>();
    for (JsonNode flight : sources(prepare("flights", "{documents:10000}", 1))) {
      countries
          .computeIfAbsent(flight.path("OriginCityName").asText(), city -> new HashSet<>())
          .add(flight.path("OriginCountry").asText());
    }
    assertThat(countries.values()).hasSizeGreaterThan(400).allMatch(each -> each.size() == 1);
  }

  @Test
  void givesEachPermissionRowItsFanOutOfExistingRows() {
    List<String> tables = List.of("users", "groups", "roles", "policies");
    List<String> references = List.of("group", "role", "policy");
    List<Dataset> data =
        tables.stream()
            .map(
                table ->
                    prepare(
                        "permissions",
                        "{table:'" + table + "',fan_out:20,values:2,users:3,groups:20}",
                        1))
            .toList();
    assertThat(data.get(0).documents()).isEqualTo(3);
    assertThat(data.get(1).multiValued()).containsExactly("name", "role");
    for (int level = 0; level < references.size(); level++) {
      Set<JsonNode> names =
          sources(data.get(level + 1)).stream()
              .map(row -> row.path("name").path(0))
              .collect(Collectors.toSet());
      for (JsonNode row : sources(data.get(level))) {
        assertThat(row.path(references.get(level)).valueStream().distinct())
            .hasSize(20)
            .allMatch(names::contains);
      }
    }
  }

  @Test
  void pointsVisitsAtCustomers() {
    assertThat(counts(prepare("visits", "{documents:500,customers:7}", 1), "customer_id").keySet())
        .isEqualTo(counts(prepare("customers", "{documents:7}", 1), "id").keySet());
  }

  @ParameterizedTest
  @CsvSource({
    "customer,150",
    "orders,1500",
    "lineitem,6005",
    "part,200",
    "partsupp,800",
    "supplier,10",
    "nation,25",
    "region,5"
  })
  void makesTheStandardTpchTables(String table, long rows) {
    assertThat(prepare("tpch", "{table:'" + table + "',scale:0.001}", 1).documents())
        .isEqualTo(rows);
  }

  @Test
  void givesTheStandardFirstTpchOrder() {
    assertThat(
            sources(prepare("tpch", "{table:'orders',scale:1,documents:1}", 1)).get(0).toString())
        .contains(
            "\"o_custkey\":36901", "\"o_totalprice\":173665.47", "\"o_orderdate\":\"1996-01-02\"");
  }

  @Test
  void namesWhatIsValid() {
    assertThatThrownBy(() -> generated("wether", "{}"))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("visits, weather");
    assertThatThrownBy(() -> generated("weather", "{docs:1}"))
        .hasMessageContainingAll("'docs'", "countries, documents");
    assertThatThrownBy(() -> generated("weather", "{documents:1.5}"))
        .hasMessageContaining("a whole number");
    assertThatThrownBy(() -> generated("permissions", "{}"))
        .hasMessageContaining("users, groups, roles, policies");
    assertThatThrownBy(() -> generated("permissions", "{table:'users',groups:2}"))
        .hasMessageContaining("at most the number of groups");
  }
}
