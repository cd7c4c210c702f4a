# Searches like those of Jaeger's span store, whose indices have five shards: the latest traces that match, and the spans of one trace.
title: Searches of a trace store
data:
  spans:
    file: ../../../../target/advice/spans.ndjson
    mappings:
      properties:
        trace: {type: keyword}
        service: {type: keyword}
        operation: {type: keyword}
        start: {type: long}
        millis: {type: date, format: epoch_millis}
        duration: {type: long}
variants:
  today: {target: elasticsearch, shards: 5}
  tuned: {target: elasticsearch, shards: 1, settings: {sort.field: service}}
parameters:
  service: {from: spans.service}
  operation: {from: spans.operation}
  trace: {from: spans.trace}
requests:
  traces-of-a-service:
    index: spans
    weight: 5
    body:
      size: 0
      query: {bool: {must: [&hour {range: {millis: {gte: 1735686000000, lte: 1735689600000}}}, {match: {service: "{{service}}"}}]}}
      aggs: &latest {traces: {terms: {field: trace, size: 20, order: {start: desc}}, aggs: {start: {max: {field: start}}}}}
    per_variant:
      tuned:
        body:
          size: 0
          query: {bool: {filter: [*hour, {term: {service: "{{service}}"}}]}}
          aggs: *latest
  slow-traces-of-an-operation:
    index: spans
    weight: 5
    body:
      size: 0
      query: {bool: {must: [{range: {duration: {gte: 20000}}}, {match: {service: "{{service}}"}}, {match: {operation: "{{operation}}"}}]}}
      aggs: *latest
    per_variant:
      tuned:
        body:
          size: 0
          query: {bool: {filter: [{range: {duration: {gte: 20000}}}, {term: {service: "{{service}}"}}, {term: {operation: "{{operation}}"}}]}}
          aggs: *latest
  spans-of-a-trace:
    index: spans
    weight: 50
    body: {size: 100, query: {bool: {must: {term: {trace: "{{trace}}"}}}}, sort: [start]}
  operations-of-a-service:
    index: spans
    weight: 5
    body: {size: 0, query: {term: {service: "{{service}}"}}, aggs: {operations: {terms: {field: operation, size: 1000}}}}
