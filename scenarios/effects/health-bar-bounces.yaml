name: Damage predicted on an enemy bounces back when the server rejects the attack

attributes:
  Body: {Health: 100}
effects:
  Wound: {modifiers: [{attribute: Health, add: -25}]}
  Stun: {duration: 500ms, grants_tags: [Status.Stunned]}
abilities:
  Stab:
    blocked_by: [Status.Stunned]
    script: apply("Wound", "bandit")
players:
  p1: {abilities: [Stab]}
npcs: {bandit: {}}
network: {rtt: 200ms}

script:
  - {at: 100ms, by: server, apply: Stun, to: p1}
  - {at: 150ms, by: p1, tap: Stab, every: 1s, times: 2}

expect:
  - {view: p1, actor: bandit, attribute: Health, sequence: [100, 75, 100, 75]}
  - {view: server, actor: bandit, attribute: Health, sequence: [100, 75]}
