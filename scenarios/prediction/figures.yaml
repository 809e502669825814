name: Figures bound how an ability feels, predicted and not

attributes:
  Vitals: {Mana: 100}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
  Stun: {duration: 300ms, grants_tags: [Status.Stunned]}
abilities:
  Spark: {cost: Cost, blocked_by: [Status.Stunned]}
  Ritual: {cost: Cost, policy: server-initiated}
players:
  p1: {abilities: [Spark, Ritual]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Spark, every: 1s, times: 4}
  - {at: 950ms, by: server, apply: Stun, to: p1}
  - {at: 500ms, by: p1, tap: Ritual}
duration: 4s

expect:
  - {figure: feedback, view: p1, ability: Spark, max: 0}
  - {figure: confirmation, view: p1, ability: Spark, min: 200ms, max: 200ms}
  - {figure: rejection-rate, view: p1, ability: Spark, min: 25%, max: 25%}
  - {figure: uses-per-second, view: p1, ability: Spark, min: 0.75, max: 0.75}
  - {figure: correction-size, view: p1, ability: Spark, min: 10, max: 10}
  - {figure: correction-time, view: p1, ability: Spark, min: 200ms, max: 200ms}

  - {figure: feedback, view: p1, ability: Ritual, min: 200ms, max: 200ms}
  - {figure: confirmation, view: p1, ability: Ritual, min: 200ms, max: 200ms}
  - {figure: correction-size, view: p1, ability: Ritual, max: 0}

  - {figure: rejection-rate, view: p1, min: 20%, max: 20%}
  - {figure: movement-correction, view: p1, max: 0}
  - {figure: bytes-per-second, view: p1, min: 100, max: 300}
