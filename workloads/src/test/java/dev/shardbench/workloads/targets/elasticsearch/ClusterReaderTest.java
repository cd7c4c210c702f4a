package dev.shardbench.workloads.targets.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterReaderTest {
  private static final ServerChoices DOCKER =
      new ServerChoices(ServerChoices.Launch.DOCKER, "mine:1", 2, false, 1);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"21", "25.0.1"})
  void latestIsTheNewestAndNeedsItsJdk(String java) throws IOException {
    Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"" + java + "\"\n");
    assertThat(read("target: opensearch, version: latest, java_home: .", ServerChoices.NONE).name())
        .isEqualTo("OpenSearch 3.5.0");
    Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"17.0.9\"\n");
    assertThatThrownBy(
            () -> read("target: opensearch, version: latest, java_home: .", ServerChoices.NONE))
        .hasMessageContaining("3.5.0 needs a JDK 21");
    assertThat(
            ((ServerSpec)
                    read(
                        "target: opensearch, version: latest, distribution: full",
                        ServerChoices.NONE))
                .launch())
        .isEqualTo(new ServerSpec.Download(null));
  }

  @Test
  void theCommandLineFillsInWhatTheFileLeavesOpen() {
    ServerSpec open = (ServerSpec) read("target: elasticsearch", DOCKER);
    assertThat(open.launch()).isEqualTo(new ServerSpec.Containers("mine:1", null));
    assertThat(open.nodes()).isEqualTo(2);
    ServerSpec fixed =
        (ServerSpec) read("target: elasticsearch, version: 7.13.4, nodes: 3", DOCKER);
    assertThat(fixed.name()).endsWith("elasticsearch/elasticsearch:7.13.4");
    assertThat(fixed.nodes()).isEqualTo(3);
    assertThat(read("target: opensearch", DOCKER).name())
        .endsWith("opensearchproject/opensearch:2.19.6");
    assertThat(read("target: opensearch, url: 'http://127.0.0.1:1/'", DOCKER))
        .isInstanceOf(ClusterSpec.Existing.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          image: mine                                          | only with 'launch: docker'
          username: me                                         | only with 'url'
          home: .                                              | not an unpacked Elasticsearch
          url: 'host:9200'                                     | such as https://host:9200
          url: 'http://h', nodes: 2                            | does not go with 'url'
          url: 'http://me:hush@h'                              | not in the 'url'
          url: 'http://h', password: hush                      | needs 'username'
          url: 'http://h', username: me, password: a,hush      | put it in quotes
          url: 'http://h', api_key: "hush\\nhush"              | takes the encoded key
          url: 'http://h', username: '${NOT_SET_ANYWHERE}'     | NOT_SET_ANYWHERE is not set
          url: 'https://h', ca_certificate: none.pem           | cannot read
          url: 'http://h', cluster_settings: {a: 1}            | --allow-cluster-settings
          """)
  void aMistakeIsNamedWithoutTheSecret(String keys, String cause) {
    assertThatThrownBy(() -> read("target: elasticsearch, " + keys, ServerChoices.NONE))
        .hasMessageContainingAll("e.yaml, line 2", cause)
        .hasMessageNotContaining("hush");
  }

  private ClusterSpec read(String keys, ServerChoices choices) {
    String text =
        "data: {d: {documents: [{a: 1}]}}\nvariants: {v: {"
            + keys
            + "}}\nrequests: {r: {index: d, body: {}}}";
    Experiment experiment =
        new ExperimentFile("e", "e.yaml", folder, text).with(choices).parse(false).get(0);
    return ((ElasticsearchTarget) experiment.variants().get(0).target()).cluster();
  }
}
