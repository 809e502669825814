name: Damage that is left to the server falls once
attributes: {Vitals: {Health: 100}}
effects:
  Hit: {modifiers: [{attribute: Health, add: -30}]}
abilities:
  Strike:
    script: apply("Hit", "troll")
players:
  p1: {abilities: [Strike]}
network: {rtt: 100ms}
rules: {predict_target_effects: false}
npcs:
  troll: {update_rate: 2}
script:
  - {at: 100ms, by: p1, tap: Strike}

expect:
  - {finding: flicker, count: 0}
  - {view: p1, actor: troll, attribute: Health, sequence: [100, 70]}
