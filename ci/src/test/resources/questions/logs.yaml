title: Which layout suits 5 million events?
data:
  logs: {generate: {name: logs, documents: 250000}, full_size: 5000000}
variants:
  today: {target: elasticsearch}
  three-shards: {target: elasticsearch, shards: 3}
  compressed: {target: elasticsearch, settings: {codec: best_compression}}
  unindexed-shop: {target: elasticsearch, mappings: {logs: {properties: {shop: {type: keyword, index: false}}}}}
  range-as-filter: {target: elasticsearch}
  terms-as-should: {target: elasticsearch}
parameters:
  shop: {values: [shop-5, shop-20, shop-60, shop-200]}
  word: {values: [word30, word100, word300, word1000]}
requests:
  latest-with-a-word:
    index: logs
    weight: 50
    body: {size: 20, query: {bool: {filter: {match: {message: "{{word}}"}}}}, sort: [{time: desc}], track_total_hits: false}
  december-of-a-shop:
    index: logs
    weight: 20
    body:
      size: 0
      query: {bool: {filter: {term: {shop: "{{shop}}"}}, must_not: {range: {time: {lt: 2024-12-01}}}}}
      aggs: &kinds {kinds: {terms: {field: kind}, aggs: {sum: {sum: {field: price}}}}}
    per_variant:
      range-as-filter:
        body: {size: 0, query: {bool: {filter: [{term: {shop: "{{shop}}"}}, {range: {time: {gte: 2024-12-01}}}]}}, aggs: *kinds}
  kinds-of-some-tags:
    index: logs
    weight: 3
    body: {size: 0, query: {bool: {filter: {terms: {tags: [tag-1, tag-2, tag-3, tag-4, tag-5, tag-6]}}}}, aggs: *kinds}
    per_variant:
      terms-as-should:
        body:
          size: 0
          query: {bool: {filter: {bool: {should: [{term: {tags: tag-1}}, {term: {tags: tag-2}}, {term: {tags: tag-3}}, {term: {tags: tag-4}}, {term: {tags: tag-5}}, {term: {tags: tag-6}}]}}}}
          aggs: *kinds
