title: What do writes cost a dashboard, and does a longer refresh interval help?
description: >-
  Every variant starts each block from a copy of one index. Two of them get the same 500 writes
  a second, of which a fifth are updates. Each refresh makes the server number the products anew.

budget: 8m

data:
  orders:
    generate: {name: orders, documents: 400000, products: 100000}

writes: {index: orders, rate: 500, updates: 0.2}

variants:
  no-writes: {target: elasticsearch, segments: 4, writes: none}
  refresh-1s: {target: elasticsearch, segments: 4, settings: {refresh_interval: 1s}}
  refresh-5s:
    target: elasticsearch
    segments: 4
    settings: {refresh_interval: 5s}
    baseline: [no-writes, refresh-1s]

parameters:
  tenant: {from: orders.tenant}

requests:
  top-products:
    index: orders
    body:
      size: 0
      query: {term: {tenant: "{{tenant}}"}}
      aggs:
        products: {terms: {field: product, size: 10, shard_size: 1000}}
  revenue-by-month:
    index: orders
    body:
      size: 0
      query: {term: {tenant: "{{tenant}}"}}
      aggs:
        months:
          date_histogram: {field: created, calendar_interval: month}
          aggs:
            revenue: {sum: {field: amount}}

load: {rate: 100, arrivals: poisson, duration: 10s}

quick:
  data.orders.generate.documents: 20000
