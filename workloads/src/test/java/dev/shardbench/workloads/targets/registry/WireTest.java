package dev.shardbench.workloads.targets.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.workloads.answers.Json;
import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.worker.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The jobs here are those of format 3. If this build cannot read one or writes less of it, then
 * another build cannot be its base: raise the format, and write them anew.
 */
class WireTest {
  private static final ObjectMapper JSON = Wire.mapper(TargetTypes.subjects());
  private static final String OPTIONS =
      "options:{fastPaths:['dense_cells'],allBut:true,threads:1,columnCacheBytes:0,flatBudget:9}";
  private static final String SOURCE =
      "{name:'s',kind:'ELASTICSEARCH',location:'http://127.0.0.1:1',user:'u',authority:'file:///ca',delayNanos:0,timeoutMillis:5}";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{kind:'engine',folder:'file:///i'," + OPTIONS + ",caches:false,nowMillis:1}",
        "{kind:'engine-load',folder:'file:///i',plan:{name:'n',shards:2,segments:1,replicas:0,routeBy:'k',settings:{a:1},"
            + "data:{path:'file:///d',origin:'o',spans:[{first:0,unit:'line'}],autoIds:false,documents:2,deleted:0,seed:1,fingerprint:'f',ownIds:false,uniqueIds:true,mapping:{},multiValued:['t']}}}",
        "{kind:'duckdb',file:'file:///t',threads:1}",
        "{kind:'cluster-joins',cluster:" + SOURCE + ",routedBy:{i:'k'},flatBudget:9}",
        "{kind:'cross-source',addresses:["
            + SOURCE
            + "],embedded:[{name:'e',folder:'file:///i',delayNanos:0}],models:{M:{sync:'s',dataPath:'t',relations:{r:'M'}}},strategy:'BATCHED'}"
      })
  void everySubjectKeepsItsFormat(String subject) throws IOException {
    assertKept(
        "{subject:"
            + subject
            + ",session:1,calls:[{indices:['i'],options:{routing:'r'},body:{size:0},timeoutMillis:5}],fork:{heapBytes:1,maxHeapBytes:2,port:3,token:'t'}}",
        Wire.Job.class);
  }

  @Test
  void aResultKeepsItsFormat() throws IOException {
    assertKept(
        "{problem:{kind:'REFUSED',message:'m',summary:'s'},nanos:15,counters:{n:1},paths:[{subject:'s',path:'p',declined:'d',where:'w'}]}",
        Wire.Result.class);
  }

  /** A build may write more than the format has, since others ignore that. */
  private static void assertKept(String text, Class<?> type) throws IOException {
    JsonNode frozen = Json.json(text);
    assertHolds(
        Json.json(JSON.writeValueAsString(JSON.readValue(frozen.toString(), type))), frozen);
  }

  private static void assertHolds(JsonNode written, JsonNode frozen) {
    frozen.forEachEntry((key, value) -> assertHolds(written.path(key), value));
    IntStream.range(0, frozen.isArray() ? frozen.size() : 0)
        .forEach(i -> assertHolds(written.path(i), frozen.path(i)));
    assertThat(written.asText()).isEqualTo(frozen.asText());
  }

  @Test
  void aNewerBuildsFastPathAndFieldsArePassedOver() throws IOException {
    try (IndexLoader loader = IndexLoader.create(folder, IndexDefinition.of("i", "{}", 1))) {
      loader.add("1", null, "{}".getBytes(UTF_8));
      loader.commit();
    }
    String newer =
        "{novel:1,subject:{kind:'engine',novel:1,folder:'"
            + folder.toUri()
            + "',"
            + OPTIONS.replace("'dense_cells'", "'novel_path'")
            + "},calls:[{indices:['i'],body:{}}]}";

    Wire.Job job = JSON.readValue(Json.json(newer).toString(), Wire.Job.class);

    Subject.Opened engine = job.subject().open();
    assertThat(engine.prepare().apply(job.calls().get(0)).make().json()).contains("\"_id\":\"1\"");
    engine.resources().close();
  }

  @ParameterizedTest
  @CsvSource({
    "other, 2, too old for --base-home: its workers have format 1",
    "shardbench-worker-format, 99, too new"
  })
  void aBuildWithAnotherFormatIsRefused(String entry, String content, String message)
      throws IOException {
    Path jar =
        Files.createDirectory(folder.resolve("lib")).resolve("shardbench-workloads-0.1.0.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry(entry));
      out.write(content.getBytes(UTF_8));
    }

    assertThatThrownBy(() -> Wire.requireSameFormat(folder)).hasMessageContaining(message);
  }
}
