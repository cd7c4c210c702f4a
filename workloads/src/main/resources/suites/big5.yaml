title: Is the engine fast on log searches, beside OpenSearch?
description: >-
  Text queries, sorts, date histograms, ranges and terms, the five kinds of the Big5 workload, on
  generated log lines in eight segments of one shard. The engine is called in process, so only
  OpenSearch pays for HTTP. "nothing" finds no document, and shows that fixed cost.

budget: 20m

data:
  lines:
    generate: {name: syslog, documents: 2000000}
    mappings: {properties: {message: {type: match_only_text}}}

variants:
  opensearch: {target: opensearch, version: latest, segments: 8}
  engine: {target: engine, segments: 8}

requests:
  nothing:
    index: lines
    body: {size: 0, query: {match_none: {}}}
    answers: {may_be_empty: true}
  any-lines:
    index: lines
    body: {}
  export:
    index: lines
    pages: 20
    params: {scroll: 1m}
    body: {size: 1000, sort: _doc}

  # Text
  three-words:
    index: lines
    body: {query: &words {query_string: {default_field: message, query: otter heron lynx}}}
  three-words-in-a-morning:
    index: lines
    body:
      query: &words-in-a-morning
        bool: {must: [*words, &morning {range: {"@timestamp": {gte: "2023-01-09T04:00", lt: "2023-01-09T12:00"}}}]}
  first-of-three-words:
    index: lines
    body: {query: *words-in-a-morning, sort: {"@timestamp": asc}}
  hosts-near-an-address:
    index: lines
    body: {query: &address {match: {message: 172-31-200-99}}, collapse: {field: host.name}}
  processes-near-an-address:
    index: lines
    body: {query: *address, collapse: {field: process.name}}

  # Sorts
  newest:
    index: lines
    body: {sort: {"@timestamp": desc}}
  oldest:
    index: lines
    body: {sort: {"@timestamp": asc}}
  a-later-page:
    index: lines
    body: {sort: {"@timestamp": desc}, search_after: ["2023-01-06T12:00:00Z"], track_total_hits: false}
  newest-of-ten-days:
    index: lines
    body: {query: {range: {"@timestamp": {gte: 2023-01-02, lt: 2023-01-12}}}, sort: {"@timestamp": desc}}
  newest-of-a-process:
    index: lines
    body: {query: &sshd {term: {process.name: sshd}}, sort: {"@timestamp": desc}, track_total_hits: false}
  files-of-a-process:
    index: lines
    body: {query: *sshd, sort: {meta.file: asc}, track_total_hits: false}
  largest:
    index: lines
    body: {sort: {metrics.size: desc}, track_total_hits: false}
  smallest-of-a-path:
    index: lines
    body: {query: &path {term: {log.file.path: /var/log/messages/amberfox}}, sort: {metrics.size: asc}}

  # Ranges
  a-path:
    index: lines
    body: {query: *path}
  three-days:
    index: lines
    body: {query: &days {range: {"@timestamp": {gte: 2023-01-04, lt: 2023-01-07}}}}
  a-process-in-three-days:
    index: lines
    body: {query: {bool: {must: [*days, *sshd]}}}
  small-lines:
    index: lines
    body: {query: &small {range: {metrics.size: {lt: 120}}}}
  small-lines-of-a-process:
    index: lines
    body: {query: {bool: {must: [*sshd, *small]}}}
  small-lines-or-a-path:
    index: lines
    body: {query: {bool: {should: [*path, *small]}}}
  sizes:
    index: lines
    body:
      size: 0
      aggs: {sizes: {range: &sizes {field: metrics.size, ranges: [{to: 50}, {from: 50, to: 500}, {from: 500, to: 2500}, {from: 2500}]}}}
  sizes-with-statistics:
    index: lines
    body:
      size: 0
      aggs: {sizes: {range: *sizes, aggs: &statistics {size: {stats: {field: metrics.size}}, quickest: {min: {field: metrics.tmin}}}}}

  # Date histograms
  hours:
    index: lines
    body: {size: 0, aggs: &hours {hours: {date_histogram: {field: "@timestamp", calendar_interval: hour}}}}
  hours-of-a-process:
    index: lines
    body: {size: 0, query: *sshd, aggs: *hours}
  minutes-of-three-days:
    index: lines
    body: {size: 0, query: *days, aggs: {minutes: {date_histogram: {field: "@timestamp", calendar_interval: minute}}}}
  sizes-over-time:
    index: lines
    body:
      size: 0
      aggs:
        sizes:
          range: *sizes
          aggs: {times: {auto_date_histogram: {field: "@timestamp", buckets: 15}, aggs: *statistics}}
  a-page-of-days:
    index: lines
    body:
      size: 0
      aggs: {days: {composite: {sources: [{day: {date_histogram: {field: "@timestamp", calendar_interval: day}}}]}}}

  # Terms
  busiest-streams:
    index: lines
    body: {size: 0, aggs: {streams: {terms: {field: aws.cloudwatch.log_stream, size: 200}}}}
  regions:
    index: lines
    body: {size: 0, aggs: {regions: {cardinality: {field: cloud.region}}}}
  events:
    index: lines
    body: {size: 0, aggs: {events: {cardinality: {field: event.id}}}}
  regions-and-processes:
    index: lines
    body:
      size: 0
      query: *morning
      aggs: {pairs: {multi_terms: {terms: [{field: cloud.region}, {field: process.name}]}}}
  a-page-of-agents:
    index: lines
    body:
      size: 0
      query: *morning
      aggs:
        agents:
          composite:
            sources:
              - region: {terms: {field: cloud.region, order: desc}}
              - process: {terms: {field: process.name}}
              - agent: {terms: {field: agent.name}}
  unusual-agents-of-each-process:
    index: lines
    body:
      size: 0
      query: *days
      aggs: {processes: {terms: {field: process.name}, aggs: {agents: {significant_terms: {field: agent.name}}}}}

quick:
  data.lines.generate.documents: 100000
