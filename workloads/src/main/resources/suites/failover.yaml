title: Does a replica keep a dashboard up through a restart?
description: >-
  In each block, one of two nodes is stopped and started again, while a dashboard is searched
  and orders are written. Without a replica, the shard on that node is away until it is back.

budget: 9m

data:
  orders:
    generate: {name: orders, documents: 200000}

variants:
  no-replica: {target: elasticsearch, nodes: 2, heap: 1g, shards: 2}
  replica: {target: elasticsearch, nodes: 2, heap: 1g, shards: 2, replicas: 1}

parameters:
  tenant: {from: orders.tenant}

requests:
  revenue-by-status:
    index: orders
    body:
      size: 0
      query: {term: {tenant: "{{tenant}}"}}
      aggs:
        statuses:
          terms: {field: status}
          aggs:
            revenue: {sum: {field: amount}}

writes: {index: orders, rate: 50, partial_updates: 0.2, deletes: 0.05}

load:
  rate: 50
  arrivals: poisson
  duration: 30s
  events:
    - {at: 4s, stop: 2}
    - {at: 8s, start: 2}

quick:
  data.orders.generate.documents: 10000
  load.duration: 4s
  load.events: [{at: 1s, stop: 2}, {at: 3s, start: 2}]
