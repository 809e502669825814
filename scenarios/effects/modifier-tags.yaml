name: A modifier counts only if its tag requirements were met when it was applied
# Before 5.4 the instant effect would take 15 both times.
attributes: {Stats: {Health: 100, Speed: 100}}
effects:
  Wet: {duration: 1s, grants_tags: [Status.Wet]}
  Shock:
    modifiers:
      - {attribute: Health, add: -5}
      - {attribute: Health, add: -10, target: {requires: [Status.Wet]}}
  Slide:
    duration: 2s
    modifiers:
      - {attribute: Speed, add: 20, source: {requires: [Status.Wet]}}
      - {attribute: Speed, override: 0, target: {blocked_by: [Status.Wet]}}
abilities:
  Zap: {script: apply("Shock")}
  Skate: {script: apply("Slide")}
players: {p1: {abilities: [Zap, Skate], effects: [Wet]}}
network: {rtt: 200ms}

script:
  - {at: 300ms, by: p1, tap: Zap}
  - {at: 600ms, by: p1, tap: Skate}
  - {at: 1500ms, by: p1, tap: Zap}
duration: 4s

expect:
  - {view: p1, attribute: Health, sequence: [100, 85, 80]}
  - {view: p1, attribute: Speed, sequence: [100, 120, 100]}
  - {view: p1, attribute: Speed, at: 2s, is: 120}
  - {view: server, attribute: Speed, sequence: [100, 120, 100]}
