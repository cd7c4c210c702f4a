title: Does routing by tenant raise the rate that a cluster can bear?
description: >-
  Nine calls in ten ask about one tenant, drawn by its size, and one asks about all of them.
  Calls arrive at random, and latency runs from each call's planned start.
  Each round searches for the highest rate at which 99 calls in 100 take at most 100 ms.

budget: 8m

data:
  orders:
    generate: {name: orders, documents: 500000, tenants: 1000}

variants:
  unrouted: {target: elasticsearch, shards: 8}
  pruned: {target: elasticsearch, shards: 8, route_by: tenant}

parameters:
  tenant: {from: orders.tenant}

requests:
  one-tenant:
    index: orders
    body:
      size: 0
      query: {term: {tenant: "{{tenant}}"}}
      aggs: &revenue
        month:
          terms: {field: month, size: 12}
          aggs:
            revenue: {sum: {field: amount}}
    per_variant:
      pruned: {routing: "{{tenant}}"}
  all-tenants:
    index: orders
    body: {size: 0, aggs: *revenue}

load:
  rate: highest
  limit: {p99: 100ms}
  arrivals: poisson
  mix: {one-tenant: 9, all-tenants: 1}
