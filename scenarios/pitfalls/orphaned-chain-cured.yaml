name: A follow-up that needs the tag of the strike falls with it
attributes: {Vitals: {Mana: 100}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
  Stun: {duration: 1s, grants_tags: [Status.Stunned]}
  Opening: {duration: 500ms, grants_tags: [Combo.Open]}
abilities:
  Strike:
    blocked_by: [Status.Stunned]
    script: |
      apply("Opening")
      activate("FollowUp")
  FollowUp: {cost: Cost, requires: [Combo.Open]}
players:
  p1: {abilities: [Strike, FollowUp]}
network: {rtt: 100ms}
script:
  - {at: 80ms, by: server, apply: Stun, to: p1}
  - {at: 100ms, by: p1, tap: Strike}

expect:
  - {finding: orphaned-chain, count: 0}
  - {view: p1, attribute: Mana, sequence: [100, 90, 100]}
