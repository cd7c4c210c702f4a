title: What can a gate detect on this machine?
description: >-
  One aggregation of 5 to 10 ms on each target, for `shardbench calibrate`.

data:
  few:
    generate: {name: weather, documents: 330000}
  many:
    generate: {name: weather, documents: 1500000}

variants:
  elasticsearch: {target: elasticsearch}
  engine: {target: engine, threads: 1, baseline: []}

requests:
  highest-by-element:
    index: few
    body:
      size: 0
      aggs:
        element:
          terms: {field: element}
          aggs:
            highest: {max: {field: value}}
    per_variant:
      engine: {index: many}
