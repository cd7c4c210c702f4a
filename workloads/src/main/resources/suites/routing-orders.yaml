title: Should orders be routed by tenant?
description: >-
  A shop platform has 2 million orders of 1,000 tenants, whose sizes follow Zipf's law. The weights are
  its searches in a day. "placed" routes the documents but still searches every shard. "pruned" routes
  the search too, so it reaches one shard.

budget: 4m

data:
  orders:
    generate: {name: orders, documents: 500000, tenants: 1000}
    grow: 500000
    full_size: 2000000

variants:
  unrouted: {target: elasticsearch, shards: 8}
  placed: {target: elasticsearch, shards: 8, route_by: tenant}
  pruned: {target: elasticsearch, shards: 8, route_by: tenant}

parameters:
  large: {values: [tenant-1]}
  median: {values: [tenant-498, tenant-499, tenant-500, tenant-501, tenant-502]}

requests:
  large-tenant:
    index: orders
    weight: 1000
    body:
      size: 0
      query: {term: {tenant: "{{large}}"}}
      aggs: &revenue
        month:
          terms: {field: month, size: 12}
          aggs:
            revenue: {sum: {field: amount}}
    per_variant:
      pruned: {routing: "{{large}}"}

  median-tenant:
    index: orders
    weight: 100000
    body: {size: 0, query: {term: {tenant: "{{median}}"}}, aggs: *revenue}
    per_variant:
      pruned: {routing: "{{median}}"}

  # The operator's report, every ten minutes. It names no tenant, so the fullest shard sets the pace.
  # No customer waits for it, so its margin is wider.
  all-tenants:
    index: orders
    weight: 144
    margin: 0.15
    body: {size: 0, aggs: *revenue}

expect:
  - {request: median-tenant, variant: pruned, counter: shards_searched, at_most: 1}

quick:
  data.orders.generate.documents: 20000
  data.orders.grow: 20000
