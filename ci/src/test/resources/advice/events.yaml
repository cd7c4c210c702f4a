title: Twenty searches of a shop's event log
data:
  events: {generate: {name: logs, documents: 1000000}}
variants:
  today: {target: elasticsearch}
  tuned:
    target: elasticsearch
    settings: {sort.field: time, sort.order: desc}
    mappings:
      events: {properties: {message: {type: text, index_phrases: true, index_prefixes: {min_chars: 2, max_chars: 6}}}}
parameters:
  shop: {from: events.shop}
  user: {from: events.user}
  word: {values: [word2, word3, word4, word5, word6, word7]}
  start: {values: [word1, word2, word3, word4, word5]}
  tag: {from: events.tags}
  kind: {from: events.kind}
requests:
  phrase-count:
    index: events
    weight: 20
    body: {size: 0, track_total_hits: true, query: {match_phrase: {message: "word1 {{word}}"}}}
  latest-phrase:
    index: events
    weight: 20
    body: {query: {match_phrase: {message: "{{word}} word1"}}, sort: [{price: desc}]}
  as-you-type:
    index: events
    weight: 30
    body: {query: {bool: {filter: [{prefix: {message: "{{start}}"}}, {term: {kind: "{{kind}}"}}]}}, sort: [{time: desc}]}
  starts-with:
    index: events
    weight: 10
    body: {size: 0, track_total_hits: true, query: {wildcard: {message: "{{start}}*"}}}
    per_variant:
      tuned: {body: {size: 0, track_total_hits: true, query: {prefix: {message: "{{start}}"}}}}
  not-before-december:
    index: events
    weight: 20
    body:
      size: 0
      query: {bool: {must: {term: {tags: "{{tag}}"}}, must_not: {range: {time: {lt: 2024-12-01}}}}}
      aggs: &kinds {kinds: {terms: {field: kind}}}
    per_variant:
      tuned: {body: {size: 0, query: {bool: {filter: [{term: {tags: "{{tag}}"}}, {range: {time: {gte: 2024-12-01}}}]}}, aggs: *kinds}}
  not-cheap:
    index: events
    weight: 10
    body: {size: 0, query: {bool: {must_not: {range: {price: {lte: 490}}}}}, aggs: *kinds}
    per_variant:
      tuned: {body: {size: 0, query: {range: {price: {gt: 490}}}, aggs: *kinds}}
  a-region:
    index: events
    weight: 10
    body:
      size: 0
      query:
        bool:
          must: {term: {tags: "{{tag}}"}}
          filter: {bool: {should: [{term: {shop: shop-20}}, {term: {shop: shop-21}}, {term: {shop: shop-22}}, {term: {shop: shop-23}}, {term: {shop: shop-24}}, {term: {shop: shop-25}}, {term: {shop: shop-26}}, {term: {shop: shop-27}}, {term: {shop: shop-28}}, {term: {shop: shop-29}}, {term: {shop: shop-30}}, {term: {shop: shop-31}}, {term: {shop: shop-32}}, {term: {shop: shop-33}}, {term: {shop: shop-34}}, {term: {shop: shop-35}}, {term: {shop: shop-36}}, {term: {shop: shop-37}}, {term: {shop: shop-38}}, {term: {shop: shop-39}}, {term: {shop: shop-40}}, {term: {shop: shop-41}}, {term: {shop: shop-42}}, {term: {shop: shop-43}}, {term: {shop: shop-44}}, {term: {shop: shop-45}}, {term: {shop: shop-46}}, {term: {shop: shop-47}}, {term: {shop: shop-48}}, {term: {shop: shop-49}}, {term: {shop: shop-50}}, {term: {shop: shop-51}}, {term: {shop: shop-52}}, {term: {shop: shop-53}}, {term: {shop: shop-54}}, {term: {shop: shop-55}}, {term: {shop: shop-56}}, {term: {shop: shop-57}}, {term: {shop: shop-58}}, {term: {shop: shop-59}}]}}
      aggs: *kinds
    per_variant:
      tuned:
        body:
          size: 0
          query: {bool: {filter: [{term: {tags: "{{tag}}"}}, {terms: {shop: [shop-20, shop-21, shop-22, shop-23, shop-24, shop-25, shop-26, shop-27, shop-28, shop-29, shop-30, shop-31, shop-32, shop-33, shop-34, shop-35, shop-36, shop-37, shop-38, shop-39, shop-40, shop-41, shop-42, shop-43, shop-44, shop-45, shop-46, shop-47, shop-48, shop-49, shop-50, shop-51, shop-52, shop-53, shop-54, shop-55, shop-56, shop-57, shop-58, shop-59]}}]}}
          aggs: *kinds
  buyers-by-kind:
    index: events
    weight: 1
    body: {size: 0, aggs: {kinds: {terms: {field: kind}, aggs: {shops: {cardinality: {field: shop}}}}}}
    per_variant:
      tuned: {body: {size: 0, aggs: {kinds: {terms: {field: kind}, aggs: {shops: {cardinality: {field: shop, execution_hint: global_ordinals}}}}}}}
  users-of-a-rare-word:
    index: events
    weight: 20
    body: {size: 0, query: {bool: {must: [{match: {message: word900}}, {term: {kind: "{{kind}}"}}]}}, aggs: {users: {terms: {field: user}}}}
    per_variant:
      tuned:
        body: {size: 0, query: {bool: {filter: [{match: {message: word900}}, {term: {kind: "{{kind}}"}}]}}, aggs: {users: {terms: {field: user, execution_hint: map}}}}
  tags-of-a-kind:
    index: events
    weight: 3
    body: {size: 0, query: {term: {kind: "{{kind}}"}}, aggs: {tags: {terms: {field: tags, execution_hint: map}}}}
    per_variant:
      tuned: {body: {size: 0, query: {term: {kind: "{{kind}}"}}, aggs: {tags: {terms: {field: tags}}}}}
  a-user:
    index: events
    weight: 60
    body: {query: {bool: {must: [{match_all: {}}, {bool: {must: {term: {user: "{{user}}"}}}}]}}, sort: [{time: desc}]}
  a-user-in-numbers:
    index: events
    weight: 20
    body: {size: 0, query: {term: {user: "{{user}}"}}, aggs: {spent: {sum: {field: price}}}}
  latest:
    index: events
    weight: 30
    body: {size: 20, sort: [{time: desc}], track_total_hits: false}
  latest-of-a-shop:
    index: events
    weight: 30
    body: {query: {term: {shop: "{{shop}}"}}, sort: [{time: desc}]}
  words:
    index: events
    weight: 20
    body: {query: {match: {message: "{{word}} word300"}}}
  words-in-a-month:
    index: events
    weight: 10
    body: {query: {bool: {must: [{match: {message: word40}}, {range: {time: {gte: 2024-06-01, lt: 2024-07-01}}}]}}}
  days-of-a-week:
    index: events
    weight: 10
    body: {size: 0, query: {range: {time: {gte: 2024-12-01, lt: 2024-12-08}}}, aggs: {days: {date_histogram: {field: time, calendar_interval: day}}}}
  kinds:
    index: events
    weight: 10
    body: {size: 0, aggs: *kinds}
  dearest:
    index: events
    weight: 10
    body: {query: {term: {kind: "{{kind}}"}}, sort: [{price: desc}], _source: [user, price]}
  a-deep-page:
    index: events
    weight: 2
    body: {from: 5000, query: {term: {kind: "{{kind}}"}}, sort: [{price: desc}]}
