package dev.shardbench.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.engine.json.InvalidInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IndexDefinitionTest {
  @ParameterizedTest
  @CsvSource({"1,4,3", "january,3,2", "february,4,4", "US,1,4"})
  void placesKeysAsElasticsearchDoes(String key, int byDefault, int withFiveRoutingShards) {
    IndexDefinition index = IndexDefinition.of("items", "{}", 5);
    assertThat(index.shardOf(key, null)).isEqualTo(byDefault);
    assertThat(index.shardOf("any", key)).isEqualTo(byDefault);
    assertThat(
            index.withSettings("{\"index\": {\"number_of_routing_shards\": 5}}").shardOf(key, ""))
        .isEqualTo(withFiveRoutingShards);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'properties':{'a':{'type':'geo_point'}}}                     | {} | mappings.properties.a.type: unknown or unsupported field type [geo_point]
          {'properties':{'a':{'type':'keyword','normalizer':'x'}}}      | {} | key [normalizer]
          {'properties':{'a':{'type':'text','analyzer':'english'}}}     | {} | the only analyzer supported
          {'properties':{'a':{'type':'date','format':'basic_t'}}}       | {} | [basic_t] is neither
          {'properties':{'a':{'type':'long','null_value':'x'}}}         | {} | a.null_value: [x] is not
          {'properties':{'a':{'type':'long'},'a.b':{'type':'long'}}}    | {} | both as a value and as an object
          {'properties':{'_id':{'type':'keyword'}}}                     | {} | is a metadata field
          {} | {'index.similarity':'boolean'}     | key [similarity]
          {} | {'number_of_routing_shards':7}     | not a multiple of 5
          {} | {'routing_partition_size':2}       | _routing: {required: true}
          """)
  void refusesWhatItCannotHonour(String mapping, String settings, String message) {
    assertThatThrownBy(
            () ->
                IndexDefinition.of("items", mapping.replace('\'', '"'), 5)
                    .withSettings(settings.replace('\'', '"')))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "..", "../items", "a/b", "a\\b", "a*", "_all"})
  void refusesANameThatIsNoPlainFolder(String name) {
    assertThatThrownBy(() -> IndexDefinition.of(name, "{}", 1))
        .hasMessageContaining("not a valid index name");
  }
}
