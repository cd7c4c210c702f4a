package dev.shardbench.workloads.experiment.yaml;

import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.track.Corpora;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the {@code corpus} of an entry of {@code data}. */
final class CorpusReader {
  /** A name becomes a part of a path and of a URL. */
  private static final Pattern NAME = Pattern.compile("\\w[\\w.+=-]*(/\\w[\\w.+=-]*)*");

  private CorpusReader() {}

  /** A file's own {@code name}, {@code url} and {@code folder} replace those of the corpus. */
  static Origin.Corpus read(ConfigNode corpus, List<String> sharers) {
    corpus.allowing("name", "url", "folder", "files", "test");
    List<Origin.Corpus.Part> parts = new ArrayList<>();
    for (ConfigNode file : corpus.get("files").someItems("a list of files")) {
      file.allowing("file", "documents", "bytes", "uncompressed_bytes", "name", "url", "folder");
      parts.add(
          new Origin.Corpus.Part(
              name(file.get("file")),
              name(corpus.get("name", file)),
              corpus.get("folder", file).orNull(folder -> folder.files().folder()),
              corpus.get("url", file).orNull(CorpusReader::url),
              file.get("documents").whole(1, Long.MAX_VALUE),
              size(file.get("bytes")),
              size(file.get("uncompressed_bytes"))));
    }
    return new Origin.Corpus(parts, sharers, corpus.get("test").or(false, ConfigNode::flag));
  }

  private static long size(ConfigNode bytes) {
    return bytes.or(0L, given -> given.whole(1, Long.MAX_VALUE));
  }

  private static String name(ConfigNode name) {
    if (!NAME.matcher(name.text()).matches()) {
      throw name.expected("a name of letters, digits, dots and dashes");
    }
    return name.text();
  }

  private static URI url(ConfigNode url) {
    if (!url.text().matches(Corpora.ADDRESS)) {
      throw url.mistake(
          "'url' takes an http or https address with no login, such as https://example.org/corpora");
    }
    return URI.create(url.text().replaceFirst("/+$", ""));
  }
}
