title: How does the time of a terms aggregation grow with the documents?
description: >-
  The general path reads every document. Counts from the term dictionary depend on the number of
  terms alone, so their time should stay level.

data:
  weather:
    generate: {name: weather}

sweep: {setting: data.weather.generate.documents, values: [1000000, 3000000, 10000000]}

variants:
  general: {target: engine, fast_paths: none}
  engine: {target: engine}

requests:
  terms:
    index: weather
    body: {size: 0, aggs: {element: {terms: {field: element}}}}

expect:
  - {request: terms, variant: engine, counter: documents_visited, at_most: 0}

quick:
  sweep.values: [10000, 100000]
