package dev.shardbench.ci.cli;

/** Small experiments on the engine. */
final class Samples {
  /** Its request is answered from the terms' metadata. */
  static final String TERMS =
      """
      data:
        weather: {generate: {name: weather, documents: 3000}}
      variants:
        engine: {target: engine, heap: 256m}
      requests:
        elements:
          index: weather
          body: {size: 0, aggs: {element: {terms: {field: element}}}}
      """;

  /** The same with a planted regression. */
  static final String TERMS_THE_SLOW_WAY =
      TERMS.replace("heap: 256m", "heap: 256m, fast_paths: none");

  private Samples() {}
}
