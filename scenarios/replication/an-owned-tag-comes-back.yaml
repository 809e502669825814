name: The tag of a short ability comes back to its owner a round trip later

abilities:
  Stab: {owns_tags: [Ability.Attack], script: await(delay(0.1))}
  Parry: {blocked_by: [Ability.Attack]}
players:
  p1: {abilities: [Stab, Parry]}
  p2: {}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Stab}
  - {at: 150ms, by: p1, tap: Parry}
  - {at: 250ms, by: p1, tap: Parry}

expect:
  - {view: p1, tag: Ability.Attack, sequence: [false, true, false, true, false]}
  - {view: p1, ability: Parry, event: refused, because: Ability.Attack, between: [250ms, 250ms]}
  - {view: p2, actor: p1, tag: Ability.Attack, sequence: [false, true, false]}
