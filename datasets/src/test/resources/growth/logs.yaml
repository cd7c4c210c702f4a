# First write the sample: GrowthBenchmark sample 'logs{documents: 1000000}' datasets/target/growth/logs.ndjson
title: Does a twentieth of the logs, grown back, behave like all of them?
data:
  logs: {generate: {name: logs, documents: 1000000}}
variants:
  real: {target: elasticsearch, shards: 1}
  grown:
    target: elasticsearch
    shards: 1
    data:
      logs:
        file: ../../../../target/growth/logs.ndjson
        grow: 1000000
        mappings:
          properties:
            time: {type: date}
            shop: {type: keyword}
            kind: {type: keyword}
            user: {type: keyword}
            tags: {type: keyword}
            price: {type: double}
            message: {type: text}
parameters:
  shop: {values: [shop-2, shop-10, shop-50]}
  word: {values: [word5, word50, word500]}
requests:
  words:
    index: logs
    body: {size: 10, query: {match: {message: "{{word}} word20"}}}
    answers: {may_differ: The documents differ}
  phrase:
    index: logs
    body: {size: 10, query: {match_phrase: {message: "word1 {{word}}"}}}
    answers: {may_differ: The documents differ}
  days:
    index: logs
    body: {size: 0, query: {range: {time: {gte: "2024-03-01", lt: "2024-06-01"}}}, aggs: {d: {date_histogram: {field: time, calendar_interval: day}, aggs: {p: {avg: {field: price}}}}}}
    answers: {may_differ: The documents differ}
  top-users:
    index: logs
    body: {size: 0, query: {term: {shop: "{{shop}}"}}, aggs: {u: {terms: {field: user}}}}
    answers: {may_differ: The documents differ}
  newest:
    index: logs
    body: {size: 10, query: {term: {shop: "{{shop}}"}}, sort: [{time: desc}]}
    answers: {may_differ: The documents differ}
