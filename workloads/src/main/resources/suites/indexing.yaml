title: What do a codec, a sort order, a refresh interval and routing cost to index?
description: >-
  Each round loads the same orders into a fresh index for each variant, and waits until
  that index is refreshed, flushed and no longer merging. Frequent refreshes write small
  segments, which have to be merged.

budget: 10m

data:
  orders:
    # For your own documents, replace `generate` with `file: orders.csv`.
    generate: {name: orders, documents: 700000}

variants:
  default: {target: elasticsearch}
  best-compression: {target: elasticsearch, settings: {codec: best_compression}}
  sorted: {target: elasticsearch, settings: {sort.field: created, sort.order: desc}}
  refresh-200ms: {target: elasticsearch, settings: {refresh_interval: 200ms}}
  refresh-30s: {target: elasticsearch, settings: {refresh_interval: 30s}}
  unrouted: {target: elasticsearch, shards: 4, baseline: []}
  routed: {target: elasticsearch, shards: 4, route_by: tenant, baseline: unrouted}

requests:
  index-orders:
    ingest: {index: orders, bulk_size: 2000, clients: 2}

quick:
  data.orders.generate.documents: 10000
