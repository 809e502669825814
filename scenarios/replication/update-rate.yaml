name: At a low update rate the verdict comes before the catch-up, and values are skipped

attributes:
  Vitals: {Mana: 100, Pulse: 0}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
  Beat: {modifiers: [{attribute: Pulse, add: 1}]}
  Marker: {duration: infinite}
abilities:
  Spark:
    cost: Cost
    script: if commit() and is_local() then apply("Marker") end   -- only the catch-up removes it
players:
  p1: {abilities: [Spark], update_rate: 20}
npcs:
  snail: {update_rate: 2}
network: {up: {delay: 200ms}, down: {delay: 150ms}}
rules: {server_rate: 100, client_rate: 100}

script:
  - {at: 10ms, by: p1, tap: Spark}
  - {at: 100ms, by: snail, apply: Beat, every: 100ms, times: 10}

expect:
  - {view: p1, ability: Spark, event: confirmed, between: [360ms, 360ms]}
  - {view: p1, effect: Marker, at: 390ms, is: 1}
  - {view: p1, effect: Marker, at: 400ms, is: 0}
  - {view: p1, attribute: Mana, notified: [90, 80, 90]}
  - {view: p1, actor: snail, attribute: Pulse, sequence: [0, 5, 10]}
