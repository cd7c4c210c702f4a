# Searches like those of Nextcloud's full text search: words and parts of a file's name, among the files that the viewer may see.
title: Searches of a file store
data:
  files:
    file: ../../../../target/advice/files.ndjson
    mappings:
      properties:
        provider: {type: keyword}
        owner: {type: keyword}
        users: {type: keyword}
        groups: {type: keyword}
        tags: {type: keyword}
        title: {type: keyword}
        content: {type: text}
variants:
  today: {target: opensearch, version: latest}
  tuned:
    target: opensearch
    version: latest
    mappings:
      files:
        properties:
          title: {type: keyword, fields: {parts: {type: wildcard}}}
          content: {type: text, fields: {pairs: {type: text, index_phrases: true}}}
parameters:
  viewer: {file: ../../../../target/advice/viewers.ndjson}
  word: {file: ../../../../target/advice/words.ndjson}
requests:
  a-word:
    index: files
    weight: 10
    body:
      query:
        bool:
          must: {bool: {should: [{match: {content: "{{word.rare}}"}}, {wildcard: {title: "*{{word.rare}}*"}}]}}
          filter: &visible
            - bool: {must: {term: {provider: files}}}
            - bool: {should: [{term: {owner: "{{viewer.name}}"}}, {term: {users: "{{viewer.name}}"}}, {term: {users: __all}}, {term: {groups: "{{viewer.group1}}"}}, {term: {groups: "{{viewer.group2}}"}}, {term: {groups: "{{viewer.group3}}"}}, {term: {groups: "{{viewer.group4}}"}}, {term: {groups: "{{viewer.group5}}"}}, {term: {groups: "{{viewer.group6}}"}}, {term: {groups: "{{viewer.group7}}"}}, {term: {groups: "{{viewer.group8}}"}}, {term: {groups: "{{viewer.group9}}"}}, {term: {groups: "{{viewer.group10}}"}}, {term: {groups: "{{viewer.group11}}"}}, {term: {groups: "{{viewer.group12}}"}}, {term: {groups: "{{viewer.group13}}"}}, {term: {groups: "{{viewer.group14}}"}}, {term: {groups: "{{viewer.group15}}"}}, {term: {groups: "{{viewer.group16}}"}}, {term: {groups: "{{viewer.group17}}"}}, {term: {groups: "{{viewer.group18}}"}}, {term: {groups: "{{viewer.group19}}"}}, {term: {groups: "{{viewer.group20}}"}}, {term: {groups: "{{viewer.group21}}"}}, {term: {groups: "{{viewer.group22}}"}}, {term: {groups: "{{viewer.group23}}"}}, {term: {groups: "{{viewer.group24}}"}}]}
    per_variant:
      tuned:
        body:
          query:
            bool:
              must: {bool: {should: [{match: {content: "{{word.rare}}"}}, {wildcard: {title.parts: "*{{word.rare}}*"}}]}}
              filter: &merged
                - term: {provider: files}
                - bool:
                    should:
                      - term: {owner: "{{viewer.name}}"}
                      - terms: {users: ["{{viewer.name}}", __all]}
                      - terms: {groups: ["{{viewer.group1}}", "{{viewer.group2}}", "{{viewer.group3}}", "{{viewer.group4}}", "{{viewer.group5}}", "{{viewer.group6}}", "{{viewer.group7}}", "{{viewer.group8}}", "{{viewer.group9}}", "{{viewer.group10}}", "{{viewer.group11}}", "{{viewer.group12}}", "{{viewer.group13}}", "{{viewer.group14}}", "{{viewer.group15}}", "{{viewer.group16}}", "{{viewer.group17}}", "{{viewer.group18}}", "{{viewer.group19}}", "{{viewer.group20}}", "{{viewer.group21}}", "{{viewer.group22}}", "{{viewer.group23}}", "{{viewer.group24}}"]}
  a-quoted-phrase:
    index: files
    weight: 10
    body: {query: {bool: {must: {match_phrase: {content: "{{word.phrase}}"}}, filter: *visible}}, highlight: {fields: {content: {}}}}
    per_variant:
      tuned:
        body:
          query: {bool: {must: {bool: {must: {match_phrase: {content: "{{word.phrase}}"}}, filter: {match_phrase: {content.pairs: "{{word.phrase}}"}}}}, filter: *merged}}
          highlight: {fields: {content: {}}}
  tagged:
    index: files
    weight: 20
    body: {query: {bool: {must: [{match: {content: "{{word.common}}"}}], filter: [{bool: {filter: *visible}}, {bool: {should: [{term: {tags: work}}, {term: {tags: shared}}]}}]}}}
    per_variant:
      tuned: {body: {query: {bool: {must: [{match: {content: "{{word.common}}"}}], filter: [{bool: {filter: *merged}}, {terms: {tags: [work, shared]}}]}}}}
