name: A cooldown keeps the tags that its caller gave it through a logout
effects:
  Wait: {duration: {set_by_caller: Data.Seconds}, after_logout: running}
abilities:
  Recall:
    cooldown: Wait
    cooldown_tags: [Cooldown.Recall]
    script: 'commit({set_by_caller = {["Data.Seconds"] = 4}})'
players: {p1: {abilities: [Recall]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, every: 2500ms, times: 3, by: p1, tap: Recall}
  - {at: 1s, by: p1, go: offline}
  - {at: 1500ms, by: p1, go: online}
expect:
  - {view: p1, ability: Recall, sequence: [activated, ended, refused, activated, ended]}
