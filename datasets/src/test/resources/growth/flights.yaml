# First write the sample: GrowthBenchmark sample 'flights{documents: 1000000}' datasets/target/growth/flights.ndjson
title: Does a twentieth of the flights, grown back, behave like all of them?
data:
  flights: {generate: {name: flights, documents: 1000000}}
variants:
  real: {target: elasticsearch, shards: 1}
  grown:
    target: elasticsearch
    shards: 1
    data:
      flights:
        file: ../../../../target/growth/flights.ndjson
        grow: 1000000
        mappings:
          properties:
            OriginCountry: {type: keyword}
            OriginCityName: {type: keyword}
            DestCountry: {type: keyword}
            Carrier: {type: keyword}
            AvgTicketPrice: {type: float}
            timestamp: {type: date}
parameters:
  country: {values: [US, JP, PL]}
requests:
  cities:
    index: flights
    body: {size: 0, query: {term: {OriginCountry: "{{country}}"}}, aggs: {c: {terms: {field: OriginCityName}}}}
    answers: {may_differ: The documents differ}
  cheapest:
    index: flights
    body: {size: 10, query: {term: {DestCountry: "{{country}}"}}, sort: [{AvgTicketPrice: asc}]}
    answers: {may_differ: The documents differ}
  prices:
    index: flights
    body: {size: 0, query: {range: {timestamp: {gte: "2024-03-01", lt: "2024-04-01"}}}, aggs: {p: {percentiles: {field: AvgTicketPrice}}}}
    answers: {may_differ: The documents differ}
  carriers:
    index: flights
    body: {size: 0, aggs: {c: {terms: {field: Carrier}, aggs: {p: {avg: {field: AvgTicketPrice}}}}}}
    answers: {may_differ: The documents differ}
