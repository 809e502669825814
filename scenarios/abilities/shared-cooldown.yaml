name: Two abilities share one cooldown effect, each with a tag and a length of its own
effects:
  Wait: {duration: {set_by_caller: Data.Cooldown}}
abilities:
  Blink:
    cooldown: Wait
    cooldown_tags: [Cooldown.Blink]
    script: 'commit({set_by_caller = {["Data.Cooldown"] = 1}})'
  Nova:
    cooldown: Wait
    cooldown_tags: [Cooldown.Nova]
    script: |
      commit({set_by_caller = {["Data.Cooldown"] = 2},
              cooldown_tags = {"Cooldown.Nova", "Cooldown.Blink"}})
players: {p1: {abilities: [Blink, Nova]}, p2: {}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Blink}      # over on the server at 1100ms, and on p1 at 1200ms
  - {at: 1150ms, by: p1, tap: Blink}
  - {at: 1500ms, by: server, reject: next, for: p1}
  - {at: 1500ms, by: p1, tap: Nova}
  - {at: 2s, by: p1, tap: Nova}
  - {at: 3500ms, by: p1, tap: Blink}
duration: 5s

expect:
  - {view: p1, tag: Cooldown.Nova, at: 500ms, is: false}
  - {view: p2, actor: p1, tag: Cooldown.Blink, at: 500ms, is: true}
  - {view: p1, ability: Blink, event: refused, reason: cooldown, count: 2}
  - {view: p1, tag: Cooldown.Nova, at: 1600ms, is: true}
  - {view: p1, tag: Cooldown.Nova, at: 1800ms, is: false}
  - {view: server, actor: p1, tag: Cooldown.Nova, at: 4050ms, is: true}
  - {view: server, actor: p1, tag: Cooldown.Nova, at: 4150ms, is: false}
  - {finding: cooldown-lag}
