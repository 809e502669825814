name: Predicted damage bounces, because the enemy's update comes after the key
attributes: {Vitals: {Health: 100}}
effects:
  Hit: {modifiers: [{attribute: Health, add: -30}]}
abilities:
  Strike:
    script: apply("Hit", "troll")
players:
  p1: {abilities: [Strike]}
network: {rtt: 100ms}
npcs:
  troll: {update_rate: 2}
script:
  - {at: 100ms, by: p1, tap: Strike}

expect:
  - {finding: flicker, view: p1, count: 1}
  - {view: p1, actor: troll, attribute: Health, sequence: [100, 70, 100, 70]}
