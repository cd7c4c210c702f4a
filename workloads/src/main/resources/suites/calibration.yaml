title: What can a gate detect on this machine?
description: >-
  Three searches of a few milliseconds on each target, for `shardbench calibrate`.
budget: 4m

data:
  few:
    generate: {name: weather, documents: 100000}
  many:
    generate: {name: weather, documents: 400000}

variants:
  elasticsearch: {target: elasticsearch}
  engine: {target: engine, threads: 1, baseline: []}

# Each value leaves nearly all documents in, so that all cost the same.
parameters:
  lowest:
    values: [-499, -498, -497, -496, -495, -494, -493, -492, -491, -490, -489, -488, -487, -486, -485,
             -484, -483, -482, -481, -480, -479, -478, -477, -476, -475, -474, -473, -472, -471, -470]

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
    per_variant: &engine
      engine: {index: many}

  countries-in-range:
    index: few
    body:
      size: 0
      query: {range: {value: {gte: "{{lowest}}"}}}
      aggs:
        country: {terms: {field: country}}
    per_variant: *engine

  mean-by-month:
    index: few
    body:
      size: 0
      aggs:
        month:
          date_histogram: {field: date, calendar_interval: month}
          aggs:
            mean: {avg: {field: value}}
    per_variant: *engine
