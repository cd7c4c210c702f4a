title: Which join algorithm wins, and does the planner find it?
description: >-
  How many of 100,000 customers have a visit? The "routed" variants place both tables by the
  customer's id. The others cannot use a routing join.

data:
  customers: {generate: {name: customers, documents: 100000}}
  visits:
    generate: {name: visits, customers: 100000}
    mappings: {dynamic: false, properties: {customer_id: {type: long}}}

variants:
  duckdb: {target: sql}
  # Left to its _id, a customer would be routed by the key after all.
  hash: {target: engine, shards: 5, route_by: &apart {customers: name}, baseline: []}
  broadcast: {target: engine, shards: 5, route_by: *apart, baseline: []}
  index: {target: engine, shards: 5, route_by: *apart, baseline: []}
  planner: {target: engine, shards: 5, route_by: *apart, baseline: [duckdb, hash, broadcast, index]}
  routed-hash: {target: engine, shards: 5, route_by: &by-key {customers: id, visits: customer_id}, baseline: []}
  routed-broadcast: {target: engine, shards: 5, route_by: *by-key, baseline: []}
  routed-index: {target: engine, shards: 5, route_by: *by-key, baseline: []}
  routed-routing: {target: engine, shards: 5, route_by: *by-key, baseline: []}
  routed-planner:
    target: engine
    shards: 5
    route_by: *by-key
    baseline: [duckdb, routed-hash, routed-broadcast, routed-index, routed-routing]

requests:
  semi-join:
    index: customers
    sql: SELECT count(*) FROM customers c SEMI JOIN visits v ON c.id = v.customer_id
    body: {size: 0, track_total_hits: true, query: {join: {indices: [visits], on: [id, customer_id]}}}
    per_variant:
      hash: &hash
        body: {size: 0, track_total_hits: true, query: {join: {indices: [visits], on: [id, customer_id], type: HASH_JOIN}}}
      broadcast: &broadcast
        body: {size: 0, track_total_hits: true, query: {join: {indices: [visits], on: [id, customer_id], type: BROADCAST_JOIN}}}
      index: &index
        body: {size: 0, track_total_hits: true, query: {join: {indices: [visits], on: [id, customer_id], type: INDEX_JOIN}}}
      routed-hash: *hash
      routed-broadcast: *broadcast
      routed-index: *index
      routed-routing:
        body: {size: 0, track_total_hits: true, query: {join: {indices: [visits], on: [id, customer_id], type: ROUTING_JOIN}}}

sweep:
  label: children
  setting: data.visits.generate.documents
  values: [10, 10000, 1000000]

expect:
  - {request: semi-join, variant: planner, baseline: duckdb, time_ratio: {at_most: 1}}
  - {request: semi-join, variant: planner, baseline: hash, time_ratio: {at_most: 1.2}}
  - {request: semi-join, variant: planner, baseline: broadcast, time_ratio: {at_most: 1.2}}
  - {request: semi-join, variant: planner, baseline: index, time_ratio: {at_most: 1.2}}
  - {request: semi-join, variant: routed-planner, baseline: duckdb, time_ratio: {at_most: 1}}
  - {request: semi-join, variant: routed-planner, baseline: routed-hash, time_ratio: {at_most: 1.2}}
  - {request: semi-join, variant: routed-planner, baseline: routed-broadcast, time_ratio: {at_most: 1.2}}
  - {request: semi-join, variant: routed-planner, baseline: routed-index, time_ratio: {at_most: 1.2}}
  - {request: semi-join, variant: routed-planner, baseline: routed-routing, time_ratio: {at_most: 1.2}}

quick:
  data.customers.generate.documents: 10000
  data.visits.generate.customers: 10000
  sweep.values: [10000]
  expect: []
