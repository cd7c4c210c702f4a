title: Does a join of ten million children fit a small heap?
description: >-
  The same semi-join to 100,000 customers, with ten times the visits, in a heap of 1 GiB.

data:
  customers: {generate: {name: customers, documents: 100000}}
  visits:
    generate: {name: visits, customers: 100000, documents: 1000000}
    mappings: &key-only {dynamic: false, properties: {customer_id: {type: long}}}

variants:
  one-million: {target: engine, shards: 5, heap: 1g}
  ten-million:
    target: engine
    shards: 5
    heap: 1g
    data:
      visits:
        generate: {name: visits, customers: 100000, documents: 10000000}
        mappings: *key-only

requests:
  semi-join:
    index: customers
    answers: {may_differ: more visits reach more customers}
    body: {size: 0, track_total_hits: true, query: {join: {indices: [visits], on: [id, customer_id]}}}

expect:
  - {request: semi-join, variant: ten-million, time_ratio: {at_most: 12}}

quick:
  data.customers.generate.documents: 1000
  data.visits.generate.documents: 2000
  variants.ten-million.data.visits.generate.documents: 20000
