name: The end handler runs once on each machine, and knows how the run stopped
# The slow is removed at once, and by the server alone.
attributes: {Body: {Speed: 600}}
effects:
  Slow: {duration: infinite, modifiers: [{attribute: Speed, multiply: 0.5}]}
properties: {Endings: {replicate: none}}
abilities:
  Cast:
    script: |
      apply("Slow")
      on_end(function(how)
        local digit = ({ended = 1, cancelled = 2, rejected = 3})[how]
        set_property("Endings", property("Endings") * 10 + digit)
        if is_server() then remove("Slow") end
      end)
      await(delay(0.5))
players: {p1: {abilities: [Cast]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, tap: Cast}
  - {at: 1s, by: p1, tap: Cast}
  - {at: 1200ms, by: server, cancel: Cast, for: p1}
  - {at: 2s, by: server, reject: next, for: p1}
  - {at: 2s, by: p1, tap: Cast}
expect:
  - {view: p1, property: Endings, is: 123}
  - {view: server, property: Endings, is: 12}
  - {view: server, attribute: Speed, at: 1200ms, is: 600}
  - {view: p1, attribute: Speed, sequence: [600, 300, 600, 300, 600, 300, 600]}
  - {finding: cut-short, count: 0}
