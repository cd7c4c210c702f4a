title: Does routing by a field speed up an aggregation on that field?
description: >-
  Routing by origin country puts all of a country's flights on one shard. Every shard is still
  searched, but each builds only its own countries' buckets, and their counts become exact.

budget: 3m

data:
  flights:
    generate: {name: flights, documents: 300000}

variants:
  unrouted: {target: elasticsearch, shards: 5}
  routed: {target: elasticsearch, shards: 5, route_by: OriginCountry}
  engine-unrouted: {target: engine, shards: 5, baseline: []}
  engine-routed: {target: engine, shards: 5, route_by: OriginCountry, baseline: engine-unrouted}

requests:
  by-origin:
    index: flights
    body:
      size: 0
      aggs:
        origin:
          terms: {field: OriginCountry, size: 100}
          aggs:
            destination:
              terms: {field: DestCountry, size: 100}
              aggs:
                latest: {max: {field: timestamp}}

  # Each shard returns only its own top ten, so the merged counts can fall short.
  top-cities:
    variants: [unrouted, routed]
    index: flights
    body:
      size: 0
      aggs:
        city: {terms: {field: OriginCityName, size: 10, shard_size: 10}}

expect:
  - {request: by-origin, variant: routed, counter: shards_searched, at_least: 5}
