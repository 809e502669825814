name: Hooks round a value, veto a modifier and report a death

attributes:
  Body:
    Speed:
      default: 100
      before_change: math.min(value, 2 * attribute("Health"))
    Health:
      default: 100
      before_base_change: math.max(math.floor(value), 0)
      before_execute: |
        if magnitude < 0 and has_tag("Status.Invulnerable") then return false end
      after_execute: |
        if attribute("Health") == 0 then apply("Dead") end
effects:
  Hit: {modifiers: [{attribute: Health, add: -60.5}]}
  Shield: {duration: 200ms, grants_tags: [Status.Invulnerable]}
  Dead: {duration: infinite, grants_tags: [Status.Dead]}
players: {p1: {}}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, apply: Shield, to: p1}
  - {at: 100ms, by: server, apply: Hit, to: p1, every: 200ms, times: 3}

expect:
  - {view: p1, attribute: Health, at: 300ms, is: 100}
  - {view: p1, attribute: Health, sequence: [100, 39, 0]}
  - {view: p1, attribute: Speed, sequence: [100, 78, 0]}
  - {view: p1, tag: Status.Dead, sequence: [false, true]}
