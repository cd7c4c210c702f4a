title: What does a roll-up gain over a scan, beside OpenSearch's star-tree?
description: >-
  One shard and one segment. "roll-up" and "star-tree" have the same star_tree mapping, and "scan"
  and "opensearch" have none. The engine is called in process, so only OpenSearch pays for HTTP:
  "empty-search" shows how much.

budget: 10m

data:
  weather:
    generate: {name: weather, documents: 3000000}
    ids: auto

variants:
  opensearch: {target: opensearch, version: 3.5.0}
  star-tree:
    target: opensearch
    version: 3.5.0
    settings: {composite_index: true, append_only.enabled: true}
    mappings: &star-tree
      weather:
        composite:
          cube:
            type: star_tree
            config:
              date_dimension: {name: date, calendar_intervals: [month]}
              ordered_dimensions: [{name: country}, {name: element}]
              metrics: [{name: value, stats: [sum, max]}]
  scan: {target: engine, baseline: []}
  roll-up: {target: engine, mappings: *star-tree, baseline: [star-tree, scan]}

requests:
  terms-terms-max:
    index: weather
    body:
      size: 0
      aggs:
        country:
          terms: {field: country, size: 200}
          aggs: &highest-by-element
            element:
              terms: {field: element}
              aggs: {highest: {max: {field: value}}}

  months-terms:
    index: weather
    body:
      size: 0
      aggs:
        month:
          date_histogram: {field: date, calendar_interval: month}
          aggs: {element: {terms: {field: element}}}

  terms-max:
    index: weather
    body: {size: 0, aggs: *highest-by-element}

  rain-by-month:
    index: weather
    body:
      size: 0
      query: {term: {element: PRCP}}
      aggs:
        month:
          date_histogram: {field: date, calendar_interval: month}
          aggs: {total: {sum: {field: value}}}

  empty-search:
    index: weather
    body: {size: 0, query: {match_none: {}}}
    answers: {may_be_empty: true}

quick:
  data.weather.generate.documents: 200000
